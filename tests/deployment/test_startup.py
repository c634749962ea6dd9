"""Settings that are refused at start, and start-up under Windows' conditions."""

import sys
from pathlib import Path

import fastapi_offline
import pytest

from ogive.errors import InputError
from ogive.server.api.app import FRONT_END_DIRECTORY
from ogive.settings import load_settings
from tests.support.stack import Installation

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


@pytest.mark.parametrize("suffix", ["/ogive", "/ogive/", "/?a=1", "/#a", "/?"])
def test_public_url_with_path_query_or_fragment_is_refused(suffix):
    with pytest.raises(InputError, match=r"^OGIVE_PUBLIC_URL: It must have no path"):
        load_settings(public_url=f"https://school.example{suffix}")


@pytest.mark.parametrize("url", ["https://school.example", "https://school.example/", "http://[::1]:8443"])
def test_public_url_at_root_is_accepted(url):
    assert load_settings(public_url=url).public_url.path == "/"


def test_serve_exits_on_public_url_with_path(tmp_path):
    result = Installation(tmp_path, public_url="https://school.example/ogive").run("serve", "--port=0")
    assert (result.returncode, b"OGIVE_PUBLIC_URL" in result.stderr) == (2, True)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("url", "ca_file", "expected"),
    [
        ("rediss://localhost?ssl_cert_reqs=Required", None, "ssl_cert_reqs must be one of"),
        ("redis://localhost", __file__, "starts with rediss://"),
        ("rediss://localhost", __file__, "not a readable file of PEM certificates"),
        ("rediss://localhost", "missing.pem", "OGIVE_BROKER_CA_FILE: Path does not point to a file"),
    ],
)
def test_ineffective_tls_setting_is_refused(url, ca_file, expected):
    with pytest.raises(InputError, match=expected):
        load_settings(broker_url=url, broker_ca_file=ca_file)


def test_static_media_types_ignore_system_table(tmp_path):
    script = (
        "import mimetypes; from ogive.cli import main; "
        f"[mimetypes.add_type('application/x-wrong', suffix) for suffix in {list(MEDIA_TYPES)}]; main()"
    )
    mounts = {"": FRONT_END_DIRECTORY, "/api/docs/static": Path(fastapi_offline.__file__).with_name("static")}
    with Installation(tmp_path, concurrency=1) as ogive:
        ogive.command = (sys.executable, "-c", script)
        with ogive.ensure_running().create_client() as client:
            for prefix, directory in mounts.items():
                files = [path for path in directory.rglob("*") if path.is_file()]
                assert any(path.suffix == ".js" for path in files)
                for path in files:
                    response = client.get(f"{ogive.address}{prefix}/{path.relative_to(directory).as_posix()}")
                    assert response.headers["content-type"].partition(";")[0] == MEDIA_TYPES[path.suffix]
