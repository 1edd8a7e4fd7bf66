"""Reports, and the blocks on sanctioned guests' addresses."""

from collections.abc import Sequence
from dataclasses import replace

from gamehub.lobby import GuestBlock, Penalty, Report
from gamehub.store.base import StorePart, from_json, to_json


class ModerationStore(StorePart):
    def reports(self) -> Sequence[Report]:
        rows = self._db.read("SELECT id, report FROM reports ORDER BY id")
        return [replace(from_json(json, Report), id=number) for number, json in rows]

    def add_report(self, report: Report) -> Report:
        sql = "INSERT INTO reports (report) VALUES (?)"
        number = self._db.write(lambda db: db.execute(sql, (to_json(report),)).lastrowid)
        assert number is not None
        return replace(report, id=number)

    def remove_report(self, report_id: int) -> None:
        self._db.execute("DELETE FROM reports WHERE id = ?", report_id)

    def guest_blocks(self) -> Sequence[GuestBlock]:
        rows = self._db.read("SELECT penalty, site, target, until, spared FROM guest_blocks")
        return [
            GuestBlock(Penalty(penalty), site, target, until, frozenset(spared.split()))
            for penalty, site, target, until, spared in rows
        ]

    def add_guest_block(self, block: GuestBlock) -> None:
        self._db.execute(
            "REPLACE INTO guest_blocks VALUES (?, ?, ?, ?, ?)",
            block.penalty,
            block.site,
            block.target,
            block.until,
            " ".join(block.spared),
        )

    def remove_guest_block(self, block: GuestBlock) -> None:
        sql = "DELETE FROM guest_blocks WHERE penalty = ? AND site = ? AND target = ?"
        self._db.execute(sql, block.penalty, block.site, block.target)
