"""From one student's work to a result for each task. `pipeline.py` is the way in."""
