"""The pytest plugin, which pytest finds by itself once the wheel is installed."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from .app_store import AppStore
from .errors import ShopbellError
from .server import Server

_SEEDS: int = 1_000_000


def pytest_addoption(parser: pytest.Parser) -> None:
    """Adds the settings."""
    catalog = "The .storekit file that the app_store fixture sells from"
    parser.getgroup("shopbell").addoption("--shopbell-catalog", metavar="FILE", help=catalog)
    parser.addini("shopbell_catalog", f"{catalog}, relative to this file")
    parser.addini(
        "shopbell_options", "More options of shopbell serve, such as --bundle-id ID", type="args"
    )


@pytest.fixture(scope="session")
def app_store_server(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Server]:
    """The server behind `app_store`, with `url` and `root_certificate` for wider fixtures."""
    # Workers of pytest-xdist share one root, and each has a seed, and so ids, of its own. Seeds
    # differ between runs too, for a backend whose database lasts.
    folder = tmp_path_factory.getbasetemp()
    if worker := getattr(pytestconfig, "workerinput", None):
        folder = folder.parent
        first = zlib.crc32(worker["testrunuid"].encode())
        seed = (first + int(worker["workerid"].removeprefix("gw"))) % _SEEDS
    else:
        seed = secrets.randbelow(_SEEDS)
    options = ["--keys", str(folder / "shopbell-keys"), "--seed", str(seed)]
    try:
        server = Server(_catalog(pytestconfig), options + pytestconfig.getini("shopbell_options"))
    except ShopbellError as error:
        raise pytest.fail.Exception(f"app_store: {error}", pytrace=False) from None
    with closing(server):
        yield server


@pytest.fixture
def app_store(app_store_server: Server) -> Iterator[AppStore]:
    """A local App Store as new, with ids of its own. Set `webhook`, then `run` lines."""
    with app_store_server.new_store() as store:
        yield store


def _catalog(config: pytest.Config) -> Path:
    if given := config.getoption("shopbell_catalog"):
        return config.invocation_params.dir / str(given)
    if setting := config.getini("shopbell_catalog"):
        folder = config.inipath.parent if config.inipath else config.invocation_params.dir
        return folder / str(setting)
    raise ShopbellError(
        "name a .storekit file with --shopbell-catalog=FILE, or as shopbell_catalog in pytest.ini"
    )
