"""The made-up stories. A student's file takes some of the columns of one of them."""

from typing import NamedTuple


class Amount(NamedTuple):
    name: str
    meaning: str
    known: str
    low: float
    high: float
    direction: int  # 1 if a higher amount makes the label 1 more likely, and else -1.
    decimals: int = 0


class Category(NamedTuple):
    name: str
    meaning: str
    known: str
    words: tuple[str, ...]


class LateCount(NamedTuple):
    """A count that is filled in afterwards, and that is high where the label is 1."""

    name: str
    meaning: str
    known: str
    high: int


class Story(NamedTuple):
    title: str
    setting: str
    moment: str  # When the model is asked.
    thing: str
    row_id: str
    thing_id: str
    label: str
    outcome: str  # What the label 1 means.
    label_known: str
    miss: str
    false_alarm: str
    amounts: tuple[Amount, ...]
    categories: tuple[Category, ...]
    late_counts: tuple[LateCount, ...]


FORM, REGISTER = "when the customer applies", "some years before the customer applies"
LOANS = Story(
    title="Which loans will not be paid back?",
    setting="A bank gives small loans. It can ask a risky customer for a guarantee.",
    moment="when a customer applies for a loan",
    thing="customer",
    row_id="application_no",
    thing_id="customer",
    label="defaulted",
    outcome="the loan was not paid back",
    label_known="when the loan ends",
    miss="the bank asks for no guarantee, and the loan is not paid back",
    false_alarm="the bank asks a good customer for a guarantee",
    amounts=(
        Amount("credit_score", "points from a credit agency", FORM, 520, 840, -1),
        Amount("income", "income in a month", FORM, 1400, 4600, -1),
        Amount("loan_size", "the money asked for", FORM, 1000, 7000, 1),
        Amount("age", "age in years", FORM, 20, 70, -1),
        Amount("rent_share", "percent of the income that goes on rent", FORM, 10, 55, 1, 1),
        Amount("days_overdrawn", "days with an empty account in a year", FORM, 0, 90, 1),
        Amount("first_deposit", "the first money paid in", REGISTER, 50, 650, -1),
    ),
    categories=(
        Category("purpose", "what the loan is for", FORM, ("car", "house", "study", "travel")),
        Category("work", "the kind of work", FORM, ("office", "factory", "farm", "shop")),
        Category("branch", "the bank's office", REGISTER, ("north", "south", "east", "west")),
    ),
    late_counts=(
        LateCount("reminders", "letters sent to the customer", "when the loan ends", 12),
        LateCount("phone_calls", "calls made to the customer", "a year into the loan", 20),
        LateCount("extra_fees", "fees added to the account", "after the last payment", 90),
    ),
)

CHECK, BOUGHT = "at the Monday check", "when the machine is bought"
MACHINES = Story(
    title="Which machines will fail this week?",
    setting="A company checks its machines on Mondays. It can stop a risky one for a service.",
    moment="right after the Monday check",
    thing="machine",
    row_id="check_no",
    thing_id="machine",
    label="failed",
    outcome="the machine failed in that week",
    label_known="at the end of that week",
    miss="a machine gets no service, and fails",
    false_alarm="a good machine is stopped for a service",
    amounts=(
        Amount("temperature", "heat of the motor, in Celsius", CHECK, 58, 92, 1, 1),
        Amount("vibration", "shaking, in mm a second", CHECK, 1, 9, 1, 2),
        Amount("oil_pressure", "pressure of the oil, in kPa", CHECK, 260, 420, -1),
        Amount("noise", "loudness, in decibels", CHECK, 66, 96, 1, 1),
        Amount("hours_run", "hours of work since the last service", CHECK, 100, 2500, 1),
        Amount("short_stops", "short stops in the year before", CHECK, 0, 60, 1),
        Amount("rated_power", "power of the motor, in kW", BOUGHT, 30, 120, -1),
    ),
    categories=(
        Category("kind", "what the machine is", BOUGHT, ("press", "pump", "drill", "mixer")),
        Category("material", "what it works on", CHECK, ("steel", "wood", "glass", "plastic")),
        Category("site", "where it stands", BOUGHT, ("harbour", "valley", "city", "airport")),
    ),
    late_counts=(
        LateCount("idle_hours", "hours without work", "on the Friday after the check", 40),
        LateCount("parts_ordered", "spare parts ordered", "at the end of that month", 14),
        LateCount("engineer_hours", "hours of an engineer's time", "when the bill comes", 25),
    ),
)

ARRIVAL, LAST_DAY = "when the patient arrives", "on the last morning in hospital"
PATIENTS = Story(
    title="Which patients will come back?",
    setting="A hospital sends patients home. It can send a nurse to visit a risky one.",
    moment="just before a patient goes home",
    thing="patient",
    row_id="record_no",
    thing_id="patient",
    label="came_back",
    outcome="the patient was back in hospital within 30 days",
    label_known="30 days after going home",
    miss="no nurse visits, and the patient comes back",
    false_alarm="a nurse visits a patient who is well",
    amounts=(
        Amount("blood_pressure", "upper blood pressure", LAST_DAY, 105, 175, 1),
        Amount("pulse", "heartbeats in a minute", LAST_DAY, 56, 104, 1),
        Amount("oxygen", "oxygen in the blood, in percent", LAST_DAY, 88, 100, -1, 1),
        Amount("age", "age in years", ARRIVAL, 35, 95, 1),
        Amount("blood_sugar", "sugar in the blood, in mg/dL", LAST_DAY, 70, 190, 1),
        Amount("walk_metres", "metres walked in six minutes", LAST_DAY, 120, 600, -1),
        Amount("doctor_visits", "visits to a doctor in five years", ARRIVAL, 0, 48, 1),
    ),
    categories=(
        Category("ward", "the part of the hospital", ARRIVAL, ("heart", "lung", "bone", "skin")),
        Category("help", "who helps at home", ARRIVAL, ("nobody", "partner", "child", "friend")),
        Category("area", "where the home is", ARRIVAL, ("city", "town", "village", "island")),
    ),
    late_counts=(
        LateCount("lab_tests", "tests on the patient's bill", "two months after going home", 18),
        LateCount("helpline_calls", "calls to the helpline", "six weeks after going home", 12),
        LateCount("sick_days", "days spent ill in bed", "at the check three months later", 45),
    ),
)

ORDER, PACKED = "when the order is made", "when the parcel is packed"
PARCELS = Story(
    title="Which parcels will be damaged?",
    setting="A shop sends parcels. It can put a risky one in a stronger box.",
    moment="when a parcel is packed, before it leaves the shop",
    thing="parcel",
    row_id="scan_no",
    thing_id="parcel",
    label="damaged",
    outcome="the parcel arrived damaged",
    label_known="when the parcel arrives",
    miss="a parcel gets no stronger box, and is damaged",
    false_alarm="a safe parcel gets a stronger box",
    amounts=(
        Amount("weight", "weight in kg", PACKED, 1, 19, 1, 1),
        Amount("distance", "length of the journey, in km", ORDER, 20, 920, 1),
        Amount("padding", "soft filling, in grams", PACKED, 140, 260, -1),
        Amount("longest_side", "the longest side, in cm", PACKED, 45, 75, 1, 1),
        Amount("empty_space", "percent of the box that is empty", PACKED, 2, 62, 1),
        Amount("packer_months", "months that the packer has worked here", PACKED, 1, 73, -1),
        Amount("past_complaints", "complaints about this product so far", ORDER, 0, 54, 1),
    ),
    categories=(
        Category("goods", "what is inside", ORDER, ("lamps", "plates", "toys", "tools")),
        Category("transport", "how it travels", ORDER, ("van", "train", "plane", "ship")),
        Category("wrapping", "what is around it", PACKED, ("paper", "foam", "cloth", "straw")),
    ),
    late_counts=(
        LateCount("messages", "messages from the buyer", "two weeks after delivery", 12),
        LateCount("discount", "percent taken off the price", "when the buyer has paid", 60),
        LateCount("support_minutes", "minutes of help for the buyer", "a month after delivery", 50),
    ),
)

STORIES = (LOANS, MACHINES, PATIENTS, PARCELS)

# The lesson works through this one, so no student gets it.
MORNING, NEW = "at the morning check", "when the bike is bought"
BIKES = Story(
    title="Which bikes will break down?",
    setting="A city hires out bikes. It can send a risky one to the workshop first.",
    moment="right after the morning check, before the bike is hired",
    thing="bike",
    row_id="hire_no",
    thing_id="bike",
    label="broke_down",
    outcome="the bike broke down on that day",
    label_known="in the evening",
    miss="a bike is hired out, and breaks down",
    false_alarm="a good bike goes to the workshop",
    amounts=(
        Amount("tyre_pressure", "pressure of the back tyre, in kPa", MORNING, 300, 460, -1),
        Amount("km_ridden", "kilometres since the last service", MORNING, 20, 1400, 1),
        Amount("age_months", "age in months", MORNING, 1, 61, 1),
        Amount("weight", "weight in kg", NEW, 14, 26, 1, 1),
    ),
    categories=(
        Category("station", "where it stands", MORNING, ("park", "harbour", "market", "hill")),
        Category("kind", "the kind of bike", NEW, ("city", "cargo", "racing", "folding")),
    ),
    late_counts=(LateCount("repair_minutes", "minutes of work on the bike", "the next day", 90),),
)
