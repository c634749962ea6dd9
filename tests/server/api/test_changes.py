import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from ogive.server.services.changes import ChangeNotifier
from ogive.server.store.database import Database, notify_change
from ogive.settings import Settings


def test_change_on_another_connection_wakes_waiter(postgres_server):
    """Use the notifier directly: waiting requests also poll every second, which would mask a broken one."""
    listener_database, writer_database = (
        Database.open(Settings(**postgres_server.settings)) for _ in range(2)
    )

    async def wait_for_change():
        notifier = ChangeNotifier(listener_database)
        notifier.start()
        with closing(notifier), notifier.watch_resource("resource") as changed:
            while not changed.is_set():
                with writer_database.write() as session:
                    notify_change(session, "resource")
                await asyncio.sleep(0.02)

    # After any browser test, Playwright keeps an event loop running in the main thread.
    with closing(listener_database), closing(writer_database), ThreadPoolExecutor(1) as executor:
        executor.submit(asyncio.run, asyncio.wait_for(wait_for_change(), 20)).result()
