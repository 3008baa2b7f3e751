"""The two files that a student's code stands for: the data, and its brief."""

from .generator import SPELLINGS, Plan, as_csv, file_rows, plan_for

DATA, BRIEF = "project_data.csv", "project_brief.md"


def files(code: str) -> dict[str, bytes]:
    plan = plan_for(code)
    return {DATA: as_csv(plan, file_rows(plan)).encode(), BRIEF: brief(plan, DATA).encode()}


def brief(plan: Plan, file_name: str) -> str:
    story = plan.story
    about = {
        story.row_id: ("a serial number of the row", "when the row is saved"),
        story.thing_id: (f"which {story.thing} the row is about", "from the start"),
        story.label: (f"the label: 1 if {story.outcome}, and 0 if not", story.label_known),
        plan.late.name: (plan.late.meaning, plan.late.known),
    }
    for amount in plan.amounts:
        about[amount.name] = (f"{amount.meaning}, from {amount.low} to {amount.high}", amount.known)
    for category in plan.categories:
        about[category.name] = (f"{category.meaning}: {', '.join(category.words)}", category.known)
    columns = "\n".join(
        f"| `{name}` | {about[name][0]} | {about[name][1]} |"
        for name in (*plan.columns, story.label)
    )
    typing = (
        f"- People type `{plan.typed.name}` by hand. New rows may use other capitals, and other\n"
        "  spaces before or after the word, than any row of the file.\n"
    )
    return f"""\
# {story.title}

{story.setting}
Your model is asked **{story.moment}**.

The data is in `{file_name}`. It is made up, and describes nothing real. Like real data, it
has not been cleaned.

## The columns

| column | what it holds | when it becomes known |
|---|---|---|
{columns}

## What an error costs

| error | what happens | cost |
|---|---|---|
| a miss: the model says 0, and the truth is 1 | {story.miss} | {plan.miss_cost} |
| a false alarm: the model says 1, and the truth is 0 | {story.false_alarm} | \
{plan.false_alarm_cost} |

A right answer costs nothing.

## When the model is in use

- Each new row is about a {story.thing} that is not in the file.
- New rows have the same columns, without the label. They have not been cleaned either.
- A column that is not yet known is empty.
{typing if SPELLINGS in plan.troubles else ""}"""
