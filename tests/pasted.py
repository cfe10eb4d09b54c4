"""The inputs in the corpus's pasted/ folder, each with what reading it should say."""

import io
import json

from game.records.formats import read_items
from game.records.source import Source

SILENT = (
    "othello_quest_game_with_pass.json", "othello_quest_xot_startpos.json", "board_then_moves_same_line.txt",
    "board_then_moves_next_line.txt", "ggs_board_with_size_prefix.txt", "sensei_saved_game.sensei.txt",
    "sensei_notes_name_squares.sensei.txt", "diagram_edax_side_notes.txt", "diagram_egaroucid_side_notes.txt",
    "diagram_japanese.txt", "numbered_transcript_grid.txt", "fen_with_pocket.txt",
    "handicap_board_then_moves.txt", "wthor_names_in_wth_jou/WTH_2024.wtb", "brace_in_semicolon_comment.pgn",
    "name_looks_like_ggf.pgn", "result_without_discs.pgn", "shift_jis.sgf", "komi.ggf",
)  # fmt: skip
CASES = dict.fromkeys(SILENT, "") | {
    "kifu_shift_jis.txt": ".*taken to be in CP932.*",
    "mirrored_start_transcript.txt": ".*mirrored board.*",
    "parallel_start_four_placements.txt": ".*parallel start.*",
    "slip_at_move_two_blamed_on_4x4.txt": r".*move 2, 'b4', is illegal: b4 would not flip any black disc\W*",
    "unclosed_brace.pgn": ".*game 1: a comment opens with . and is never closed.*",
    "impossible_result.pgn": ".*999-0, is impossible.*",
    "depth_out_of_range.json": '.*"depth" is above the limit of 60.*',
}


def items(data):
    return list(read_items(Source(io.BytesIO(data.encode() if isinstance(data, str) else data))))


def expected_results(corpus):
    return json.loads((corpus / "pasted" / "expected.json").read_text("utf-8"))
