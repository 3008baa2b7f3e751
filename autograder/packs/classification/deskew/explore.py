"""What `autograder explore deskew` shows."""

from ..shared.digits import Digits


class StraightenedDigits(Digits):
    without = "the same neighbours model without straightening"


subject = StraightenedDigits
