from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier


def build_model():
    columns = make_column_transformer((OneHotEncoder(), ["Sex", "Pclass"]))
    return make_pipeline(columns, DecisionTreeClassifier(max_depth=2))
