"""lanplay against what Windows and macOS are documented to do. These run on any system."""

import errno
import io
import os
import plistlib
import shutil
import sys
from pathlib import Path

import pytest
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from lanplay.cli.main import main
from lanplay.cli.output import has_screen
from lanplay.store.choices import Settings
from lanplay.store.home import find_home, replace_private
from lanplay.system.windows import Windows
from lanplay.terminal.full.driver import Terminal
from lanplay.terminal.plain.console import Console
from lanplay.terminal.theme import Theme
from lanplay.text.languages import choose_language
from lanplay.text.translator import Translator
from tests.processes import PATIENCE, unique_name
from tests.system import closing_window
from tests.system.documented import (
    CTRL_BREAK,
    CTRL_C,
    CTRL_CLOSE,
    EXTENDED,
    INPUT,
    INSERT,
    MOUSE,
    OUTPUT,
    QUICK_EDIT,
    Kernel,
    become,
)

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/lanplay"


def test_windows_is_asked_for_a_language_only_if_no_variable_tells(windows):
    windows(language=0x0C07)
    assert [choose_language(None, "auto", each) for each in ({}, {"LANG": "en"})] == ["de", "en"]


@pytest.mark.skipif(sys.platform == "win32", reason="macOS builds on POSIX calls")
def test_a_mac_gives_its_list_of_languages_if_that_can_be_read(monkeypatch, tmp_path):
    from lanplay.system.macos import MacOS

    become(MacOS(), monkeypatch.setattr)
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    environ = {"HOME": str(tmp_path)}
    assert choose_language(None, "auto", environ) == "en"
    path.parent.mkdir(parents=True)
    path.write_bytes(
        plistlib.dumps({"AppleLanguages": ["it-CH", "de-CH"]}, fmt=plistlib.FMT_BINARY)
    )
    assert choose_language(None, "auto", environ) == "de"
    path.write_bytes(b"<?xml torn")
    assert choose_language(None, "auto", environ) == "en"


def test_a_console_shows_colours_and_shapes_with_no_variable_set(windows):
    windows()
    theme = Theme(Settings(), {"LANG": "C"}, "utf-8", Translator())
    assert (theme.depth, theme.ascii) == ("true-colour", False)


@pytest.mark.parametrize("told", [EXTENDED, 0], ids=["fresh", "after a program that hid its modes"])
def test_quick_edit_is_off_only_while_the_screen_is_ours(windows, told):
    modes = windows().modes
    modes[INPUT] = modes[INPUT] & ~(EXTENDED | MOUSE) | told
    terminal = Terminal(DummyInput(), DummyOutput())
    terminal.take_over()
    assert modes[INPUT] & (QUICK_EDIT | MOUSE) == MOUSE
    terminal.give_back()
    assert modes[INPUT] & (QUICK_EDIT | MOUSE | INSERT) == QUICK_EDIT | INSERT


def test_quick_edit_stays_off_for_someone_who_had_it_off(windows):
    modes = windows().modes
    modes[INPUT] &= ~QUICK_EDIT
    terminal = Terminal(DummyInput(), DummyOutput())
    terminal.take_over()
    terminal.give_back()
    assert not modes[INPUT] & QUICK_EDIT


@pytest.mark.parametrize(("legacy", "obeyed"), [(False, ["[3J"]), (True, [])])
def test_the_curtain_erases_a_consoles_history_and_prints_no_code(windows, legacy, obeyed):
    modes = windows(legacy=legacy).modes
    before, console = dict(modes), Console(reading=True)
    console.scroll_away()
    console.close()
    assert (sys.stdout.obeyed, sys.stdout.getvalue().strip(), modes) == (obeyed, "", before)


@pytest.mark.parametrize(
    ("facts", "painted"),
    [({}, True), ({"legacy": True}, False)]
    + [({"consoles": [only]}, False) for only in (INPUT, OUTPUT)],
    ids=["a console", "a legacy console", "output to NUL", "input from NUL"],
)
def test_the_full_screen_is_only_for_a_console_that_can_show_it(windows, facts, painted):
    windows(**facts)
    assert has_screen() == painted


@pytest.mark.parametrize("event", [CTRL_CLOSE, CTRL_BREAK], ids=["closed", "Ctrl-Break"])
def test_a_host_whose_window_goes_says_goodbye_first(start, event):
    words = ("--table", unique_name(), "--players", 3, "--name", "Ann")
    host = start("host", *words, prefix=closing_window.PREFIX)
    guest = start("join", f"127.0.0.1:{host.wait_for('table')['port']}", "--name", "Bob")
    guest.wait_for("table")
    host.type(str(event))
    assert guest.wait() == (1, "The host left before the game started.\n")
    host.popen.wait(PATIENCE)


def test_ctrl_c_is_left_to_pythons_own_handler():
    handlers = (kernel := Kernel()).handlers
    with Windows(kernel).stop_signals():
        assert [handler(CTRL_C) for handler in handlers] == [False]
    assert handlers == []


class Pipe(io.BytesIO):
    """As the C runtime has it, a write to one that no one reads fails with EINVAL. CPython's own
    `subprocess.Popen._stdin_write` says so."""

    def __init__(self, descriptor=None):
        super().__init__()
        self._dead = descriptor

    def fileno(self):
        return self._dead

    def write(self, data):
        if self._dead is not None:
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(data)


@pytest.mark.parametrize(("asked", "encoding"), [("", "utf-8"), ("cp850", "cp850")])
def test_a_pipe_gets_utf8_and_bare_line_ends(windows, monkeypatch, asked, encoding):
    windows()
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(pipe := Pipe(), "cp1252", newline="\r\n"))
    assert main(["replay", "Zoë.txt"]) == 1
    sys.stderr.flush()
    assert "Zoë".encode(encoding) in pipe.getvalue()
    assert b"\r" not in pipe.getvalue()


def test_a_closed_pipe_is_no_failure_to_report(windows, monkeypatch, capsys):
    windows()
    with Path(os.devnull).open("wb") as nowhere:
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Pipe(nowhere.fileno())))
        assert main(["games", "--json"]) == 1
    assert capsys.readouterr().err == ""


def test_a_file_that_someone_has_open_is_replaced_once_they_let_go(windows, monkeypatch, tmp_path):
    windows()
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 2, Path.replace

    def shared(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", shared)
    replace_private(tmp_path / "settings.txt", b"new")
    assert (tmp_path / "settings.txt").read_bytes() == b"new"


@pytest.fixture
def local(tmp_path, monkeypatch):
    """A user's AppData\\Local. For the Store's rules, see msix/desktop/flexible-virtualization."""
    local = tmp_path.resolve() / "AppData/Local"
    local.mkdir(parents=True)
    monkeypatch.delenv("LANPLAY_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path.resolve()))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: local / name)
    return local


def save_in(home):
    home.mkdir(parents=True, exist_ok=True)
    (home / "lanplay.db").touch()
    return home


def homes(windows):
    """As a Store Python has it, and as any other does."""
    return [(windows(packaged=packaged), find_home())[1] for packaged in (True, False)]


def test_a_store_python_keeps_games_out_of_appdata_where_any_other_finds_them(windows, local):
    stores, others = homes(windows)
    assert (stores.is_relative_to(local.parent), others) == (False, local / "lanplay")
    save_in(stores)
    assert homes(windows) == [stores] * 2


def test_a_home_that_is_really_in_appdata_is_every_pythons(windows, local):
    (local / "lanplay").mkdir()
    assert homes(windows) == [local / "lanplay"] * 2
    save_in(local / STORE)
    assert homes(windows)[1] == local / STORE
    save_in(local / "lanplay")
    assert homes(windows)[1] == local / "lanplay"


def test_games_that_a_store_python_hid_are_opened_where_they_lie(windows, local):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/1.0.0/home", local / STORE)
    assert homes(windows) == [local / STORE] * 2
    assert main(["games", "--json"]) == 0
    assert '"game": "qwirkle"' in sys.stdout.getvalue()
