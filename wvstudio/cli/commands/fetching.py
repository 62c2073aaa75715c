"""`fetch`, and what any command says while it downloads a pretrained model."""

import sys
from argparse import Namespace

from tqdm import tqdm

from wvstudio.actions import pretrained
from wvstudio.cli.console import Output, progress_bar, records
from wvstudio.cli.declaring import Commands
from wvstudio.storage.project.file import open_project


def download(plan: pretrained.Plan) -> None:
    for each in plan.cached:
        tqdm.write(f"Using {each}, which is on this computer.", file=sys.stderr)
    for each in plan.downloads:
        tqdm.write(f"Downloading {each} from {plan.server}.", file=sys.stderr)
    if plan.offers:
        with progress_bar("downloading") as bar:
            plan.download(bar)


def fetch(arguments: Namespace) -> Output:
    """Download the pretrained models that a project's runs need."""
    models = pretrained.fetch(open_project(arguments.project).runs, download)
    return records(models) if models else Output([], "No run here uses a pretrained model.")


def add_commands(commands: Commands) -> None:
    commands.add(fetch, "project")
