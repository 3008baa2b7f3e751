"""The course's record: all that was ever handed in, judged, decided and given. It only grows.

A download, a roster and a desk's file are each a partial view. What they bring is added here, and
every mark is then worked out from the record and the course file alone.
"""
