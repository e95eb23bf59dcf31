"""Any Python in the sandbox runs this as it starts, whatever its version."""

import os
import sys

if sys.version_info >= (3, 14):
    import _socket

    # `multiprocessing` would start processes through a named socket, and the sandbox refuses those. Where
    # this function is missing it takes `spawn`, which behaves alike and needs only pipes.
    del _socket.CMSG_LEN

# The installation may have a file of this name too. If not, `site` ignores the error.
sys.path.remove(os.path.dirname(__file__))
del sys.modules["sitecustomize"]
__import__("sitecustomize")
