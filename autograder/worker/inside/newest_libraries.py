"""Behaviours that differ between versions and have a switch, set alike on all of them.

Code that depends on one fails with no missing name, so marking could not tell it from a wrong
answer. With the same switches everywhere, the verdict at home is the verdict in marking.
"""

import multiprocessing
import os
import sys
import warnings

# Set by CI, so that a solution which is deprecated on some version fails there.
STRICT = "CLASSIFICATION_KIT_DEPRECATIONS_ARE_ERRORS"


def imitate() -> None:
    os.environ["PANDAS_COPY_ON_WRITE"] = "1"  # Read by pandas 2, when it is imported.
    if (pandas := sys.modules.get("pandas")) and pandas.__version__.startswith("2."):
        pandas.set_option("mode.copy_on_write", True)
    if sys.platform == "linux" and sys.version_info >= (3, 14):
        # Its new default would import the libraries again for a pool, on the student's time.
        multiprocessing.set_start_method("fork", force=True)


def raise_what_is_now_an_error() -> None:
    """Add to the warning filters of one request."""
    if os.environ.get(STRICT):
        for category in (DeprecationWarning, PendingDeprecationWarning, FutureWarning):
            warnings.simplefilter("error", category)
    warnings.filterwarnings("error", "This Pipeline instance is not fitted yet", FutureWarning)
