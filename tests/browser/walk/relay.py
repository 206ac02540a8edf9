"""A slow connection: a relay on loopback that delays every byte, both ways."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress


def _spawn(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _read(source, parcels, delay):
    with suppress(OSError):
        while data := source.recv(2**16):
            parcels.put((time.monotonic() + delay, data))
    parcels.put(None)


def _write(target, parcels):
    with suppress(OSError):
        for due, data in iter(parcels.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
    target.close()


def _serve(listener, port, delay):
    with suppress(OSError):
        while client := listener.accept()[0]:
            try:
                server = socket.create_connection(("127.0.0.1", port))
            except OSError:
                client.close()
                continue
            for source, target in (client, server), (server, client):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                parcels = queue.SimpleQueue()
                _spawn(_read, source, parcels, delay)
                _spawn(_write, target, parcels)


@contextmanager
def relay(port, latency):
    """The address at which a server's port answers `latency` seconds later."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _spawn(_serve, listener, port, latency / 2)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        listener.shutdown(socket.SHUT_RDWR)
