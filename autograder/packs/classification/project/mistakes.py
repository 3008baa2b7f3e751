"""The known mistakes in `project`."""

from autograder.checks import Mistake

FINDINGS = {
    "rows": Mistake(
        "rows-miscounted",
        "Count the rows just as pd.read_csv gives them, before you drop any. The line with the "
        "names of the columns is not a row. table.info() shows the number.",
    ),
    "positive_share": Mistake(
        "share-miscounted",
        "It is a number from 0 to 1, with at least three decimals, over all rows of the file. Use "
        "value_counts(normalize=True) on the label's column.",
    ),
    "distinct": Mistake(
        "distinct-miscounted",
        "One column says who or what a row is about, and it is not the serial number. Use nunique "
        "on that column.",
    ),
    "late_column": Mistake(
        "late-column-not-found",
        "The brief says when your model is asked, and when each column becomes known. Look for the "
        "column, apart from the label, that comes after that moment.",
    ),
}

LATE_COLUMN = Mistake(
    "late-column",
    "It leans on a column that is filled in afterwards. This is leakage: the column gives the "
    "label away in your file, but in use it is empty. Leave it out of the columns that your model "
    "uses.",
    needs_pair=True,
)
SERIAL_NUMBER = Mistake(
    "serial-number",
    "A serial number only says where a row was put in the file. Even if it follows the label "
    "there, it says nothing about a new row. Leave it out of the columns that your model uses.",
    needs_pair=True,
)
SPELLINGS = Mistake(
    "spellings",
    "Your model takes two spellings of one word for two different things. New rows have spellings "
    "that your file lacks, so a list of them is not enough. Remove the spaces and the capitals "
    "inside the model. Use these two steps, first of all, for the columns of words: "
    'FunctionTransformer(pd.DataFrame.map, kw_args={"func": str.strip}), and the same with '
    "str.lower.",
    needs_pair=True,
)
MISSING_CODE = Mistake(
    "missing-code",
    'That number is a code for "not known", but your model takes it for a real amount. Replace it '
    "inside the model, since new rows have it too. Give that column a pipeline of its own. Use "
    "SimpleImputer(missing_values=...) as its first step, with the code in place of the dots.",
    needs_pair=True,
)
REPEATS = Mistake(
    "repeated-rows",
    "Several rows are about the same person or thing. A model can learn one of them by heart, and "
    "then look good on its copy. So a test that splits the copies is too kind. Keep one row for "
    "each with drop_duplicates on the column that names them, before you split or fit.",
    needs_pair=True,
)
THRESHOLD = Mistake(
    "threshold-ignores-costs",
    "The model sorts the rows well enough, but its threshold does not fit your costs. Saying 1 "
    "pays when the probability is above: false alarm cost / (false alarm cost + miss cost). Use "
    "FixedThresholdClassifier with that threshold. Or use TunedThresholdClassifierCV, with a "
    "scorer for your costs.",
    needs_pair=True,
    unless="class_weight|sample_weight|ThresholdClassifier",
    otherwise="The model sorts the rows well enough, but its threshold does not fit your costs. "
    "Check which cost in your brief belongs to a miss, and which to a false alarm. Then try "
    "several thresholds on rows that the model was not fitted on, and keep the cheapest. If you "
    "weigh the classes and also move the threshold, the costs count twice: do only one.",
)
COLUMN_UNUSED = Mistake(
    "column-unused",
    "That column says a lot about the label, and it is known in time. Let your model use it. If "
    "some of its values are odd, mend those values and keep the column.",
    needs_pair=True,
)
MEMORISED = Mistake(
    "file-memorised",
    "It has learned your file by heart: this is overfitting. Use a simpler model, such as "
    "LogisticRegression, or give trees a min_samples_leaf of 20 or more.",
    needs_pair=True,
)
TOO_COSTLY = Mistake(
    "too-costly",
    "Start from a simple model: fill and scale the amounts, encode the words, and fit a "
    "LogisticRegression. Then choose its threshold for the costs in your brief.",
)
NOT_LABELS = Mistake(
    "not-labels",
    "predict must give 0 or 1. Use a classifier. For a threshold, use FixedThresholdClassifier.",
)
NOT_A_MODEL = Mistake(
    "not-a-model",
    "Return just the fitted model. To give it a threshold, wrap it in FixedThresholdClassifier.",
)
DEPENDS_ON_BATCH = Mistake(
    "depends-on-batch",
    "Something is worked out again from the new rows, such as a median or a threshold. Learn it "
    "once, from the table, and keep it in the model.",
)
TABLE_IGNORED = Mistake(
    "table-ignored",
    "Work from the argument `table`. Do not read the file again inside the function, and do not "
    "use a result from earlier.",
)

TESTED_ON_TRAINING_ROWS = Mistake(
    "tested-on-training-rows",
    "A model looks too good on rows that it was fitted on. Split the table first. Call train_model "
    "on one part, and count the costs on the other.",
    needs_pair=True,
)
NOT_MEAN_COST = Mistake(
    "not-mean-cost",
    "Multiply the misses by the cost of a miss, and the false alarms by the cost of a false alarm. "
    "Add the two, and divide by the number of rows that you tested. The result is never negative.",
)
CLAIM_IS_OFF = Mistake(
    "claim-is-off",
    "Test the very model that train_model gives, with its threshold, on rows that it was not "
    "fitted on. Check both costs against your brief. A small test is mostly luck, so use "
    "cross-validation, which tests every row once.",
)

NOT_SAVED = Mistake("not-saved", 'Pass folder / "model.joblib" to joblib.dump as the file\'s name.')
CURE = (
    "There are two cures. Use only the steps and functions of libraries, such as "
    "SimpleImputer, FunctionTransformer(pd.DataFrame.map, kw_args=...) and "
    "FixedThresholdClassifier. Or move your code, as a def or a class, to a .py file of its own. "
    "Put that file, say cleaning.py, beside your answer, and write `import cleaning`. Then copy it "
    "into the folder with shutil.copy(cleaning.__file__, folder)."
)
NO_NAME = Mistake(
    "function-has-no-name",
    "joblib saves only the name of a function or class, and not its code. A lambda, or anything "
    f"that is defined inside a function, has no name that can be found again. {CURE}",
    needs_pair=True,
)
CODE_LEFT_BEHIND = Mistake(
    "code-left-behind",
    "joblib saves only the name of a function or class, and not its code. Your model holds one "
    f"whose code is not in the folder, so the new Python cannot find it. {CURE}",
    needs_pair=True,
)
ANOTHER_MODEL = Mistake(
    "another-model-saved",
    "Save the whole model that train_model(table) returns, and nothing else. It holds the "
    "cleaning and the threshold too.",
)
