import filecmp
import re
import shutil
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import xiaoer
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.project import packaged_project

_PACKAGE = Path(xiaoer.__file__).parent
_STARTER = _PACKAGE / "tooling/starters"
_ENGINE = Path("layers/engine/xiaoer")
_STACK_FILES = ("template.yaml", "functions/*.json", "functions/*/*.*", "events/*.json", "layers/engine/*")
_NOT_SOURCE = shutil.ignore_patterns("__pycache__", ".*", "project")
_NUMBERS_FROM_ONE = ("[A-Z]{0,3}\\d{3,12}", "\\d{1,9}")  # the standard pattern of an order's number, and Medusa's


class Platform(StrEnum):
    SHOPIFY = "shopify"
    MEDUSA = "medusa"
    OWN = "own"


_SETTINGS = {
    Platform.SHOPIFY: "SHOPIFY_URL, SHOPIFY_SHOP, SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET",
    Platform.MEDUSA: "MEDUSA_URL and MEDUSA_KEY",
    Platform.OWN: "SHOP_URL and SHOP_TOKEN",
}


def command(
    folder: Annotated[Path, typer.Argument(file_okay=False, metavar="DIR", help="A new or empty folder.")],
    upgrade: Annotated[bool, typer.Option("--upgrade", help="Give a project this xiaoer. Its bot stays.")] = False,
    shop: Annotated[
        Platform | None,
        typer.Option(case_sensitive=False, help="Start with the standard flows, wired to this platform."),
    ] = None,
) -> None:
    """Make a new deployable project, with a small bot."""
    if upgrade and shop:
        raise typer.BadParameter("an upgrade leaves the bot as it is", param_hint="--shop")
    if upgrade:
        _upgrade(folder)
        return
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        mend = "Give a new or empty one. To bring a project up to this xiaoer, add --upgrade."
        raise Mistakes(Mistake(str(folder), 0, "this folder holds other files", mend))
    copy_bot(shop, folder / "layers/bot")
    for name in ("Makefile", "README.md"):
        shutil.copyfile(_STARTER / name, folder / name)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n.env\n.aws-sam/\n.venv*/\n__pycache__/\n*.before-upgrade\n"[not ignored.tell() :])
    config = (packaged_project() / "samconfig.toml").read_text(encoding="utf-8")
    named = re.sub(r"(?m)^stack_name = .*", f'stack_name = "{_stack_name(folder)}"', config)
    (folder / "samconfig.toml").write_text(named, encoding="utf-8")
    _copy_stack(folder)
    typer.echo(f"Made {folder}. In it, `xiaoer dev` runs the bot, `xiaoer test` tests it and `make deploy` deploys it.")
    if shop:
        typer.echo(
            f"Put {_SETTINGS[shop]} in .env, your products in layers/bot/catalog and your FAQ in layers/bot/knowledge."
        )


def copy_bot(shop: Platform | None, bot: Path) -> None:
    for starter in ("standard", shop) if shop else ("plain",):
        shutil.copytree(_STARTER / starter, bot, ignore=_NOT_SOURCE, dirs_exist_ok=True)
    for name in ("catalog", "knowledge"):
        (bot / name).mkdir(exist_ok=True)
    if shop is Platform.OWN:
        (bot / "standard.py").unlink()
    if shop is Platform.MEDUSA:
        flow = bot / "flows/find_order.yaml"
        flow.write_text(flow.read_text(encoding="utf-8").replace(*_NUMBERS_FROM_ONE), encoding="utf-8")


def _upgrade(folder: Path) -> None:
    if not (folder / _ENGINE).is_dir():
        raise Mistakes(Mistake(str(folder), 0, "this is not a xiaoer project", "Leave out --upgrade to make one."))
    if (folder / _ENGINE).samefile(_PACKAGE):
        raise Mistakes(
            Mistake(str(folder), 0, "this is the project's own xiaoer", "Install a newer one, and run that.")
        )
    shutil.rmtree(folder / _ENGINE)
    for kept in _copy_stack(folder):
        typer.echo(f"Replaced {kept.with_suffix('')}. If you had edited it, your version is {kept.name}.")
    typer.echo(f"Upgraded {folder}. Run `xiaoer test` in it, then `make deploy`.")


def _copy_stack(folder: Path) -> list[Path]:
    """xiaoer is not on PyPI, so a project carries its own copy. Returns where the files that it replaced are kept."""
    shutil.copytree(_PACKAGE, folder / _ENGINE, ignore=_NOT_SOURCE)
    project, kept = packaged_project(), []
    for source in (path for pattern in _STACK_FILES for path in sorted(project.glob(pattern))):
        if source.is_file() and not source.name.startswith("."):
            target = folder / source.relative_to(project)
            if target.exists() and not filecmp.cmp(source, target, shallow=False):
                kept.append(target.replace(target.with_name(f"{target.name}.before-upgrade")))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            if target.suffix == ".sh":  # an installer may have dropped the bit, and Lambda needs it
                target.chmod(0o755)
    return kept


def _stack_name(folder: Path) -> str:
    """Queue names are built on it, and hold 80 characters."""
    words = [word for word in re.findall(r"[a-z0-9]+", folder.resolve().name.lower()) if word != "xiaoer"]
    return "-".join(["xiaoer", *words])[:40].rstrip("-")
