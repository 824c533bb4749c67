import re

from tests.admin.console import Console, run_sql
from tests.support.server import ADMIN_PASSWORD


def printed(text):
    return re.findall(r"^Admin password: (\S+)$", text, re.MULTILINE)


def test_servers_that_start_at_once_agree_on_one_password_until_it_is_changed(own_server, database_url):
    first, second = [
        server.ready() for server in [own_server(database_url, admin_password=None, wait=False) for _ in "ab"]
    ]
    [password] = printed(first.output + second.output)
    assert password not in str(run_sql(first, "SELECT * FROM admin_password"))
    admin = Console(first).sign_in(password)
    assert Console(second).sign_in(password).signed_in

    run_sql(first, "INSERT INTO admin_attempts VALUES ('127.0.0.1', 99, 9000000000000)")
    assert Console(second).attempt(password).status_code == 429
    [new] = printed(first.cli("admin-password").stdout)
    assert new != password
    assert not admin.on(second).signed_in
    assert Console(second).attempt(password).status_code == 403
    assert "Changed the password" in Console(second).sign_in(new).page("/audit")


def test_a_chosen_password_outlasts_a_restart_and_yields_to_the_setting(own_server):
    server = own_server(admin_password=None)
    short = server.cli("admin-password", "--ask", input="short\n")
    assert (short.returncode, "8 to 1000 characters" in short.stderr) == (1, True)
    assert server.cli("admin-password", "--ask", input="größer als acht\n").returncode == 0
    admin = Console(server).sign_in("größer als acht")
    server.stop()
    assert printed(server.start().output) == []
    assert admin.signed_in

    with_setting = own_server()
    assert ADMIN_PASSWORD not in with_setting.output
    assert not admin.on(with_setting).signed_in
    assert Console(with_setting).attempt("größer als acht").status_code == 403
    assert Console(with_setting).sign_in().signed_in
