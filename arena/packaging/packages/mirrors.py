"""Where builds fetch packages from: the mirror, proxy or folder that the organiser's variables name."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from arena.packaging.submission.git import without_credentials

_SETTINGS = re.compile(
    r"(?i)PIP_(?:(?:EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|CERT)|NPM_CONFIG_(?:REGISTRY|CAFILE)"
    r"|GO(?:PROXY|SUMDB|NOSUMDB|PRIVATE)|(?:HTTPS?|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS"
)
# Without these a tool would try again and again to reach a network that the sandbox has closed.
OFFLINE = {"CARGO_NET_OFFLINE": "true", "GOPROXY": "off", "NPM_CONFIG_OFFLINE": "true", "PIP_NO_INDEX": "1"}


def variables() -> dict[str, str]:
    """A build may be a stranger's, so it is given no password."""
    return {name: without_credentials(os.environ[name]) for name in filter(_SETTINGS.fullmatch, os.environ)}


def local_paths() -> set[Path]:
    """The folders of packages, and the certificates, that the variables name."""
    words = re.split(r"[\s,|]+", " ".join(variables().values()))
    paths = (unquote(word.removeprefix("file://")) for word in words)
    return {Path(path) for path in paths if os.path.isabs(path)}


def java_properties() -> list[str]:
    """The proxy variables as `name=value`, for Maven and Gradle, which read none of them."""
    given = {name.lower(): value for name, value in sorted(variables().items())}  # lower case wins, as in pip
    properties = []
    for scheme in ("http", "https"):
        address = given.get(f"{scheme}_proxy", "")
        with suppress(ValueError):  # the other tools will say what is wrong with it
            proxy = urlsplit(address if "://" in address else f"//{address}")
            if proxy.hostname:
                properties += [
                    f"{scheme}.proxyHost={proxy.hostname}",
                    f"{scheme}.proxyPort={proxy.port or 80}",
                ]
    direct = [host.removeprefix(".") for host in re.findall(r"[^\s,]+", given.get("no_proxy", ""))]
    return properties and [
        *properties,
        "http.nonProxyHosts=" + "|".join(f"{host}|*.{host}" for host in direct),
        # From Maven 3.9 on, and again with its second resolver, the properties count only on request.
        "aether.connector.http.useSystemProperties=true",
        "aether.transport.apache.useSystemProperties=true",
    ]
