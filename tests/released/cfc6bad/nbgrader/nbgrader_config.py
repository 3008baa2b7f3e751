c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "old"

# The folder through which work is handed out and in. Everyone must be able to write to it,
# and students need these same two settings. Keep it outside this course, which holds solutions.
# c.Exchange.root = "/srv/nbgrader/exchange"

# Seconds for each of a student's own cells. A test cell gets what its task needs.
c.ExecutePreprocessor.timeout = 60

# classification-kit needs these two lines, last: by default, a skipped test earns full marks.
from autograder.release.nbgrader_setup import configure  # noqa: E402
configure(get_config())  # noqa: F821
