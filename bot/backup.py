"""`tiji backup` and `tiji restore`: settings, published models and the config, in one file."""

import json
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from bot.config import Config, Environment, revealed
from bot.state.link import connect
from bot.state.redis_sessions import RedisSessions
from generator import TijiError, registry
from generator.home import home
from generator.store import HISTORY, Store

SETTINGS, CONFIG, MODELS = "settings.json", "config.yaml", "models"


async def save(file: Path, environment: Environment) -> str:
    if file.exists():
        raise TijiError(f"{file} exists already. Choose another name.")
    async with connect(revealed(environment.redis_url)) as link:
        settings = await RedisSessions(link).every_setting()
    store = Store()
    names = [name for name in store.names() if store.history(name)]
    with TemporaryDirectory(dir=file.parent) as scratch:
        whole = Path(scratch, "backup.tar")
        whole.touch(0o600)
        Path(scratch, SETTINGS).write_text(json.dumps(settings))
        with tarfile.open(whole, "w", dereference=True) as archive:
            archive.add(Path(scratch, SETTINGS), SETTINGS)
            if config := Config.path(environment):
                archive.add(config, CONFIG)
            for name in names:
                with registry.lock(store, name):
                    for part in (*store.history(name), HISTORY):
                        archive.add(store.root / name / part, f"{MODELS}/{name}/{part}")
        whole.rename(file)
    return f"Saved {len(settings)} users' and groups' settings and {len(names)} models in {file}."


async def restore(file: Path, environment: Environment) -> str:
    """Adds to what is there: a restored model becomes the live version, and none is erased."""
    home().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=home()) as scratch:
        try:
            with tarfile.open(file) as archive:
                archive.extractall(scratch, filter="data")
            settings = TypeAdapter(dict[str, dict[str, str]]).validate_json(
                Path(scratch, SETTINGS).read_bytes()
            )
        except (tarfile.TarError, ValueError, OSError) as error:
            raise TijiError(
                f"{file} is not a whole backup: {str(error).splitlines()[0]}"
            ) from error
        async with connect(revealed(environment.redis_url)) as link:
            sessions = RedisSessions(link)
            for owner, saved in settings.items():
                await sessions.change(
                    owner, dict.fromkeys(await sessions.settings(owner), "") | saved
                )
        backed_up = Store(Path(scratch, MODELS))
        names = [name for name in backed_up.names() if backed_up.history(name)]
        for name in names:
            registry.adopt(Store(), name, backed_up)
        kept = _restore_config(Path(scratch, CONFIG), environment)
    return f"Restored {len(settings)} users' and groups' settings and {len(names)} models.{kept}"


def _restore_config(saved: Path, environment: Environment) -> str:
    if not saved.exists():
        return ""
    current = Config.path(environment) or home() / CONFIG
    if current.exists() and current.read_bytes() != saved.read_bytes():
        shutil.copyfile(saved, beside := home() / "config.restored.yaml")
        return f" {current} differs from the saved config, which is now {beside}."
    if not current.exists():
        shutil.copyfile(saved, current)
    return ""
