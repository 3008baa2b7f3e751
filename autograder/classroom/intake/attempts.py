"""A student's attempts at each module, over all that they ever handed in."""

from collections.abc import Collection

from autograder.classroom.intake.answers import MAX_ATTEMPTS, Sources, Work, attempts_among
from autograder.classroom.intake.people import Participant


def attempts_of(
    person: Participant,
    modules: list[str],
    counted: Collection[str] | None = None,
    sources: Sources | None = None,
) -> dict[str, list[Work]]:
    """Return each module's attempts, the latest last. Only that one may lack a submission."""
    attempts = attempts_among(person.entries, modules, counted, sources)
    for entries in reversed(person.earlier):
        for module, works in attempts_among(entries, modules, counted, sources).items():
            later = attempts[module]
            for work in filter(lambda work: work.submission, reversed(works)):
                # Handing in only an essay does not take back the code that came before it.
                if later[-1].state == "missing":
                    later[-1] = work
                elif not any(work.upload.is_as_late_as(one.upload) for one in later):
                    later.insert(0, work)
    return {module: works[-MAX_ATTEMPTS:] for module, works in attempts.items()}
