"""Two behaviours of the newest libraries, which older ones have a switch for.

Code that depends on them fails with no missing name, so marking could not tell it from a wrong
answer. With the switches on, the fault shows at home.
"""

import os
import sys
import warnings

# Set by CI, so that a solution which warns on some version fails there.
STRICT = "CLASSIFICATION_KIT_WARNINGS_ARE_ERRORS"


def imitate() -> None:
    os.environ["PANDAS_COPY_ON_WRITE"] = "1"  # Read by pandas 2, when it is imported.
    if (pandas := sys.modules.get("pandas")) and pandas.__version__.startswith("2."):
        pandas.set_option("mode.copy_on_write", True)


def raise_what_is_now_an_error() -> None:
    """Add to the warning filters of one request."""
    if os.environ.get(STRICT):
        warnings.simplefilter("error")
    warnings.filterwarnings("error", "This Pipeline instance is not fitted yet", FutureWarning)
