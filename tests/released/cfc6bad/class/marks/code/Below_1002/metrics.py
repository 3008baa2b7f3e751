# cell 2
def accuracy(y_true, y_pred):
    raise NotImplementedError


# cell 4
def accuracy(y_true, y_pred):
    return sum(a == b for a, b in zip(y_true, y_pred)) / len(y_true)


