"""# Who survived the Titanic?

The Titanic sank in 1912. We have a table of 891 of its passengers, and we know who survived. Can
a model predict that from the other columns?

```pycon
>>> from autograder.data import load_titanic
>>> people, survived, kaggle_people = load_titanic()
>>> print(people[["Pclass", "Sex", "Age", "Fare", "Embarked"]].iloc[3:6])
   Pclass     Sex   Age     Fare Embarked
3       1  female  35.0  53.1000        S
4       3    male  35.0   8.0500        S
5       3    male   NaN   8.4583        Q
```

| column | what it holds |
|---|---|
| `PassengerId` | a serial number, which says nothing about the person |
| `Pclass` | the class of the ticket: 1, 2 or 3 |
| `Sex` | `"female"` or `"male"` |
| `Age`, `Fare` | age in years, and the price of the ticket |
| `SibSp` | the number of brothers, sisters, husbands and wives on the ship |
| `Parch` | the number of parents and children on the ship |
| `Embarked` | the port where the person got on: `"C"`, `"Q"` or `"S"` |
| `Name`, `Ticket`, `Cabin` | text |

`NaN` marks a **missing value**. 177 ages are missing.

![The share of the 891 passengers who survived, by sex and class.](who_survived.png)

Guessing "women survive, men do not" is right for 78.7% of them. That is the baseline. It is hard
to beat by much: 83% is already a very good result.

## Working with a frame

A pandas table is a `DataFrame`, or frame. `assign` returns a copy with new columns. `//` divides
and rounds down. Arithmetic on a missing value gives a missing value.

```pycon
>>> import numpy as np
>>> import pandas as pd
>>> pets = pd.DataFrame(
...     {"tag": [71, 72, 73], "kind": ["cat", "dog", np.nan], "kilos": [4.0, 27.0, np.nan]},
...     index=[5, 9, 2],
... )
>>> print(pets.assign(tens=pets["kilos"] // 10))
   tag kind  kilos  tens
5   71  cat    4.0   0.0
9   72  dog   27.0   2.0
2   73  NaN    NaN   NaN
>>> print((pets["tag"] > 71).to_numpy(dtype=int))  # A plain array of 0 and 1.
[0 1 1]
>>> pets[["tag"]].shape  # Two pairs of brackets give a frame with those columns.
(3, 1)
```

The numbers 5, 9 and 2 on the left are the **index**: the names of the rows. They need not be 0,
1, 2. When pandas combines two columns, it matches rows by index. A plain array goes by position.

## From a table to numbers

Most models need numbers, with none missing. A **transformer** is a step that prepares data. It
learns in `fit`, and changes data in `transform`. You need three:

- `SimpleImputer` fills missing values. An **imputer** can use the column's `"median"`, which is
  its middle value, or its `"most_frequent"` value. Text has no median.
- `StandardScaler` gives each column of numbers a mean of 0 and a standard deviation of 1.
- `OneHotEncoder` turns a **category**, such as a port, into one column of 0 and 1 for each value.
  With `handle_unknown="ignore"`, a value that `fit` never saw becomes all zeros.

`make_pipeline` joins steps. A `ColumnTransformer` sends each list of columns through its own
steps. It takes a list of (name, steps, columns), and drops every column that you do not list.

```pycon
>>> from sklearn.compose import ColumnTransformer
>>> from sklearn.impute import SimpleImputer
>>> from sklearn.pipeline import make_pipeline
>>> from sklearn.preprocessing import OneHotEncoder, StandardScaler
>>> for_kilos = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
>>> for_kind = make_pipeline(
...     SimpleImputer(strategy="most_frequent"),
...     OneHotEncoder(handle_unknown="ignore"),
... )
>>> prepare = ColumnTransformer([("a", for_kilos, ["kilos"]), ("b", for_kind, ["kind"])])
>>> print(prepare.fit(pets).transform(pets).round(1))  # Columns: kilos, cat, dog.
[[-1.2  1.   0. ]
 [ 1.2  0.   1. ]
 [ 0.   1.   0. ]]
```

Your `add_features` can be a step too. `FunctionTransformer` makes a step from a function. Put it
first, and list the new columns in the `ColumnTransformer`, or they are dropped again:

```pycon
>>> from sklearn.preprocessing import FunctionTransformer
>>> def add_tens(frame):
...     return frame.assign(tens=frame["kilos"] // 10)
>>> with_tens = make_pipeline(
...     FunctionTransformer(add_tens),  # Yours is FunctionTransformer(add_features).
...     ColumnTransformer([("a", for_kilos, ["kilos", "tens"])]),
... )
>>> with_tens.fit_transform(pets).shape
(3, 2)
```

`build_preprocessor` can return such a pipeline.

## Two models that can beat the baseline

A **support vector machine**, or SVM, looks for the border between two classes that leaves the
widest gap. The rows nearest to the border decide where it goes. scikit-learn's `SVC` can also bend
the border, by using the distances between rows.

![An SVM separates two species of iris, first with a straight border and then with a bent one.
The dashed lines show the gap.](svm_borders.png)

Distances need scaled columns. Fares go up to 512, while sex is 0 or 1. Without a scaler, an `SVC`
sees little except fare and age, and it loses to the baseline.

A **random forest**, `RandomForestClassifier` in `sklearn.ensemble`, lets many different decision
trees vote. It needs no scaler. Put either model at the end of a pipeline, and the pipeline takes
the frame just as it is:

```pycon
>>> from sklearn.svm import SVC
>>> barks = make_pipeline(prepare, SVC()).fit(pets.head(2), [0, 1])
>>> print(barks.predict(pd.DataFrame({"tag": [74], "kind": ["fox"], "kilos": [30.0]})))
[1]
```

## The trap: learning while transforming

The median, the scale and the list of categories must be learned once, in `fit`. `pd.get_dummies`
also makes columns of 0 and 1, but it remembers nothing. One passenger alone gets different
columns from the whole ship:

```pycon
>>> list(pd.get_dummies(people["Embarked"])), list(pd.get_dummies(people["Embarked"].head(1)))
(['C', 'Q', 'S'], ['S'])
```

Kaggle is a website with machine-learning contests. Its Titanic contest asks for predictions for
418 more passengers, and your last task prepares them.

When all tasks pass, `autograder kaggle` writes the file `submission.csv` with your own code.

To hand `submission.csv` in, sign in at <https://www.kaggle.com/competitions/titanic>, join the
contest, and upload it under "Submit Prediction". Kaggle scores other passengers, so its score
will differ from yours here. It is often a few points lower.

## Check yourself

**1.** Adding `PassengerId` raises your forest's score on the training rows. Do you keep it?

> **Answer.** No. It is only a serial number. The forest uses it to memorise single passengers,
> and that cannot help with new ones.

**2.** Why not write the ports as 0, 1 and 2 in one column?

> **Answer.** The model would treat them as amounts, with one port lying between the other two.
> Ports have no such order. One column for each port avoids that.

**3.** One model scores 0.815 and another 0.820. Is the second one better?

> **Answer.** You cannot tell. The difference is four or five passengers of 891. Other folds
> could easily change the order.

## Look inside your model

A score does not say whom your model gets wrong. `cross_val_predict` gives each passenger the
answer of a model that was not fitted on them. Then you can count the mistakes in each group:

```pycon
>>> from sklearn.linear_model import LogisticRegression
>>> from sklearn.model_selection import cross_val_predict
>>> two_columns = ColumnTransformer([("both", OneHotEncoder(), ["Sex", "Pclass"])])
>>> simple = make_pipeline(two_columns, LogisticRegression())
>>> said = cross_val_predict(simple, people, survived)
>>> by_group = people.assign(wrong=said != survived).groupby(["Sex", "Pclass"])["wrong"].mean()
>>> print(by_group["female"].round(2).to_dict())
{1: 0.03, 2: 0.08, 3: 0.5}
```

A linear model keeps one weight for each column in `coef_`. A positive weight speaks for surviving:

```pycon
>>> weights = simple.fit(people, survived)[-1].coef_[0]
>>> print(simple[0].get_feature_names_out()[weights.argmax()])
both__Sex_female
```

For a model without `coef_`, change one value of a passenger, and ask again.

`autograder explore titanic` opens a page that does this for your own model.
`autograder history titanic` lists your earlier models.

**A question for the explore page.** Which passengers was your model most sure about, and wrong?
Could any column have told it? Then fill in yourself as a passenger.

## Read more in the user guide

- [ColumnTransformer](https://scikit-learn.org/stable/modules/compose.html#column-transformer)
- [Imputation of missing values](https://scikit-learn.org/stable/modules/impute.html)
- [Support vector machines](https://scikit-learn.org/stable/modules/svm.html)
"""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def sex_baseline(passengers: pd.DataFrame) -> np.ndarray:
    """Predict who survived from the column Sex alone: 1 for "female" and 0 for "male".

    >>> print(sex_baseline(pd.DataFrame({"Sex": ["male", "female", "male"]})))
    [0 1 0]

    - Return one value for each passenger, in the order of the rows.
    - The frame can have any index, not only 0, 1, 2 and so on.
    """
    ### BEGIN SOLUTION
    return (passengers["Sex"] == "female").to_numpy(dtype=int)
    ### END SOLUTION


def add_features(passengers: pd.DataFrame) -> pd.DataFrame:
    """Return a copy of the frame with two new columns, AgeBucket and Relatives.

    AgeBucket is Age rounded down to a multiple of 15. Relatives is SibSp plus Parch.

    >>> print(add_features(pd.DataFrame({"Age": [29, np.nan], "SibSp": [1, 0], "Parch": [2, 0]})))
        Age  SibSp  Parch  AgeBucket  Relatives
    0  29.0      1      2       15.0          3
    1   NaN      0      0        NaN          0

    - If Age is missing, AgeBucket is missing too.
    - Keep all the rows and all the other columns as they are.
    - The frame can have any index.
    """
    ### BEGIN SOLUTION
    return passengers.assign(
        AgeBucket=passengers["Age"] // 15 * 15,
        Relatives=passengers["SibSp"] + passengers["Parch"],
    )
    ### END SOLUTION


def build_preprocessor() -> BaseEstimator:
    """Return an unfitted transformer that turns the frame of passengers into numbers.

    The grader calls its fit, and then its transform. The result must have one row for each
    passenger, and only finite numbers: no text and no NaN. A ColumnTransformer is enough.

    For example, a woman aged 29 in first class could become [-0.1, 3.6, 1, 0, 1, 0, 0, ...].

    - Use at least the columns Age, Fare, Sex, Pclass and Embarked.
    - Do not use PassengerId.
    - Age, Fare and Embarked can be missing. Embarked can be a port that fit never saw.
    - A passenger must get the same numbers alone as together with any other passengers.
    - The frame can have any index. Do not change the frame.
    """
    ### BEGIN SOLUTION
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    return ColumnTransformer(
        [
            ("numbers", numbers, ["Age", "Fare", "SibSp", "Parch"]),
            ("categories", categories, ["Sex", "Pclass", "Embarked"]),
        ]
    )
    ### END SOLUTION


def build_model() -> BaseEstimator:
    """Return an unfitted model that predicts from the frame who survived: 1 or 0.

    The model gets the frame just as load_titanic gives it, so it must prepare the columns
    itself. Its mean accuracy over five folds must be at least {target}. The grader makes
    these stratified folds for you, with StratifiedKFold(5, shuffle=True, random_state=0).

    For example, an SVC on scaled columns reaches the target, and so can a random forest.
    Linear models usually score a little too low.

    - The model must learn from the labels that it is given.
    - Do not use PassengerId.
    - The frame can have any index.
    """
    ### BEGIN SOLUTION
    return make_pipeline(build_preprocessor(), SVC())
    ### END SOLUTION


def kaggle_submission(model: BaseEstimator, passengers: pd.DataFrame) -> pd.DataFrame:
    """Return a frame for Kaggle, with exactly two columns: PassengerId and Survived.

    `model` is already fitted. It takes the frame of passengers as it is, and predicts the
    integers 0 and 1. Survived holds those predictions. For example:

        PassengerId  Survived
                892         0
                893         1

    - There is one row for each passenger.
    - Survived must hold integers.
    - `passengers` can have any index.
    """
    ### BEGIN SOLUTION
    return passengers[["PassengerId"]].assign(Survived=model.predict(passengers))
    ### END SOLUTION
