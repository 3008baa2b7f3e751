"""`nbgrader generate_feedback`, so that the page for a renamed notebook reaches its student."""

import json
import shutil
from pathlib import Path

from nbgrader.converters import GenerateFeedback

from autograder.release.nbgrader.released_cells import HANDED_IN_AS


class KitFeedback(GenerateFeedback):
    def convert_single_notebook(self, notebook_filename: str) -> None:
        super().convert_single_notebook(notebook_filename)
        notebook = Path(notebook_filename)
        own_name = json.loads(notebook.read_bytes())["metadata"].get(HANDED_IN_AS)
        # `fetch_feedback` asks for the pages by the names of the files that were handed in.
        if own_name and not (own := notebook.parent / Path(str(own_name)).name).exists():
            page = Path(self.writer.build_directory, f"{notebook.stem}.html")
            shutil.copyfile(page, page.with_name(f"{own.stem}.html"))
