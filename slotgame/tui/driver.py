"""Reads a Unix terminal's keyboard. No byte that it sends can stop the game."""

import codecs
import os
import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from slotgame.tui import terminal

_TICK = 0.1  # seconds


class UnixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Textual's own takes every byte for UTF-8, and every escape code for a sound one."""
        encoding = "utf-8" if terminal.encoding() == "ascii" else terminal.encoding()
        decoder, parser = codecs.getincrementaldecoder(encoding)("replace"), XTermParser()
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], _TICK)[0]
            for character in decoder.decode(os.read(self.fileno, 4096) if is_ready else b""):
                try:
                    events = [*parser.feed(character)]
                except ValueError, OverflowError:
                    events, parser = [], XTermParser()
                for event in events:
                    self.process_message(event)
            for event in parser.tick():  # a lone Esc is known only by the wait that follows it
                self.process_message(event)
