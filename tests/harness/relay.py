"""A TCP relay on the loopback that a test can break in chosen ways."""

import contextlib
import socket
import threading


class Relay:
    """Passes lines both ways. `judge(line, is_to_daemon)` may return "cut" or "mute" for one.

    "cut" loses that line and closes the connection. "mute" loses it and all that follows on that
    connection, which stays open, as with a cable that is pulled.
    """

    def __init__(self, port, judge):
        self._port = port
        self._judge = judge
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.connections = 0
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                daemon = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [client, daemon]
                self.connections += 1
                muted = threading.Event()
                for way in ((client, daemon, True, muted), (daemon, client, False, muted)):
                    threading.Thread(target=self._pump, args=way, daemon=True).start()

    def _pump(self, source, sink, is_to_daemon, muted):
        with contextlib.suppress(OSError):
            for line in source.makefile("rb"):
                ruling = None if muted.is_set() else self._judge(line, is_to_daemon)
                if ruling == "cut":
                    break
                if ruling == "mute":
                    muted.set()
                if not muted.is_set():
                    sink.sendall(line)
        for end in () if muted.is_set() else (source, sink):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        for end in [self._listener, *self._sockets]:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()
