"""A module's pictures as a cell's output."""

import base64
import html

from autograder.course import syllabus
from autograder.notebook import kernel
from autograder.notebook.definitions import definition_of
from autograder.study.panels import panels

PICTURE_WIDTH = 760


def show_pictures(module: str) -> None:
    from IPython.display import publish_display_data

    kernel.course_settings(module)
    name, names = syllabus.find_module(module).name, kernel.namespace()
    for panel in panels(name, lambda task: definition_of(task.name, names), kernel.launcher()):
        words = panel.caption if panel.png else panel.locked
        markup = f"<p><b>{html.escape(panel.title)}.</b> {html.escape(words)}</p>"
        publish_display_data({"text/html": markup, "text/plain": f"{panel.title}. {words}"})
        if panel.png:
            picture = base64.b64encode(panel.png).decode()
            size = {"image/png": {"width": PICTURE_WIDTH}}
            publish_display_data({"image/png": picture, "text/plain": panel.title}, size)
    if syllabus.modules()[name].explore:
        print(f"To see what your model gets wrong, and why, run: {kernel.command('explore', name)}")
