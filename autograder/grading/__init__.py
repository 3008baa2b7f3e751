"""From one task of one student to one result. `verdict.grade` is the way in."""
