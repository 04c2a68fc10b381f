"""Swapping new files into a folder, for datasets and models alike.

The moves are written down first. So the next run completes them after a kill, and a failure
brings the old files back.
"""

from collections.abc import Iterable, Mapping

from discosplit.io.storage import Location

WORK = ".discosplit-work"  # hidden, so that `datasets` does not look inside
_JOURNAL = f"{WORK}/commit.json"


def commit(folder: Location, run: str, old: Iterable[str], new: Mapping[str, Location]) -> None:
    """Replace the files `old` by the files `new`, which lie somewhere under the folder.

    Each ends with the file that marks the folder as finished.
    """
    present = [name for name in old if (folder / name).is_file()]
    moves = [(name, f"{WORK}/{run}/old/{name}") for name in reversed(present)]
    moves += [(file.relative_to(folder), name) for name, file in new.items()]
    (folder / _JOURNAL).write_json({"run": run, "moves": moves})
    resume_commit(folder)


def resume_commit(folder: Location) -> str | None:
    """Complete the commit that is under way, if any, and name its run."""
    if not (folder / _JOURNAL).is_file():
        return None
    journal = (folder / _JOURNAL).read_json()
    moves = [(folder / source, folder / target) for source, target in journal["moves"]]
    last_source = moves[-1][0]
    if last_source.is_file():
        try:
            _move_all(moves, backups=folder / WORK)
        except BaseException:
            _undo(moves)
            (folder / _JOURNAL).delete()
            raise
    for source, _ in moves:
        source.parent.delete_if_empty()
    _clear_work(folder)
    return str(journal["run"])


def _move_all(moves: list[tuple[Location, Location]], backups: Location) -> None:
    for source, target in moves:
        # Once an old file has its backup, what stands under its name is the new one.
        backed_up = target.url.startswith(backups.url) and target.is_file()
        if source.is_file() and not backed_up:
            source.move(target)


def _undo(moves: list[tuple[Location, Location]]) -> None:
    for source, target in reversed(moves):
        if target.is_file() and not source.is_file():
            target.move(source)


def _clear_work(folder: Location) -> None:
    """The journal goes last: until then, it tells the next run that this one is done."""
    work = folder / WORK
    for run in {name.partition("/")[0] for name in work.list_files() if "/" in name}:
        (work / run).delete_folder()
    work.delete_folder()
