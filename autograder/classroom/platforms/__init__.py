"""What each learning platform's download says about whose a file is.

Each `claims` function takes the whole download, and the ids on the roster if there is one. It
returns a claim for each name at the top of the download that it recognises.
"""

from dataclasses import dataclass, field

from autograder.core.file_listing import Upload

AS_TEXT = "This was handed in as text, not as a file."
AS_LINK = "This was handed in as a link, not as a file."


@dataclass(frozen=True)
class Claim:
    """One reading of a file's or folder's name."""

    name: str
    user_id: str
    file: str = ""  # The student's own name for it. Empty for a folder that the platform made.
    upload: Upload = field(default=Upload())
    aliases: tuple[str, ...] = ()
    team: str = ""
    doubt: str = ""
    remark: str = ""


Claims = dict[str, list[Claim]]  # Several for one name mean that a group handed it in.
