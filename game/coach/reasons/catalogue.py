"""The order in which ideas are tried. The first that passes its test is the one that is told."""

from collections.abc import Iterable

from game.coach.reasons.idea import Idea
from game.coach.reasons.ideas import (
    defences,
    early_ends,
    edges,
    flips,
    last_discs,
    last_resorts,
    lost_corners,
    mobility,
    regions,
    replies,
    risky_squares,
    sacrifices,
    timing,
    won_corners,
)
from game.coach.reasons.reason import Finding, Reason

# Each of these is the whole story: the game ends, or a corner changes hands.
TACTICS: tuple[Idea, ...] = (
    early_ends.wipes_out,
    early_ends.ends_ahead,
    early_ends.forces_early_win,
    early_ends.ends_behind,
    early_ends.allows_wipe_out,
    early_ends.allows_early_end,
    regions.forces_pass,
    lost_corners.poor_exchange,
    lost_corners.ignores_corner_threat,
    lost_corners.x_square_opens_corner,
    lost_corners.c_square_opens_corner,
    lost_corners.flips_x_square,
    lost_corners.opens_corner,
    lost_corners.x_square_is_cut,
    edges.allows_wedge_and_corner,
    lost_corners.c_square_is_attacked,
    lost_corners.allows_attack_on_corner,
    lost_corners.gives_corner_too_soon,
    edges.wedges_for_corner,
    won_corners.cuts_diagonal,
    sacrifices.stoner_trap,
    regions.swindles,
    regions.allows_swindle,
)

# The first of these that holds is the cause. It is joined by the first that speaks of the other move, if one does.
PRINCIPLES: tuple[Idea, ...] = (
    # One or two replies account for the loss.
    edges.allows_wedge,
    edges.allows_edge_capture,
    replies.flips_open_reply,
    replies.leaves_key_square,
    replies.disc_opens_reply,
    replies.ignores_threat,
    replies.removes_poison,
    replies.leaves_reply_clean,
    won_corners.attacks_corner,
    won_corners.squeezes_out_corner,
    won_corners.corner_could_wait,
    won_corners.lets_corner_go,
    replies.allows_two_replies,
    last_discs.flips_more_later,
    # A rule of good play is plainly broken.
    risky_squares.risky_x_square,
    risky_squares.lone_c_square,
    flips.builds_wall,
    replies.leaves_two_threats,
    regions.opens_even_region,
    regions.forces_pass_soon,
    regions.has_to_pass,
    mobility.leaves_no_safe_move,
    mobility.frees_opponent,
    mobility.keeps_opponent_short,
    timing.spends_answer,
    timing.lets_chance_go,
    replies.allows_many_replies,
    timing.lacks_answer,
    flips.breaks_wall,
    sacrifices.attacks_unbalanced_edge,
    sacrifices.sacrifice_for_last_move,
    flips.is_quiet,
    flips.takes_centre,
    flips.is_loud,
    regions.enters_odd_region,
    regions.enters_region_wrongly,
    regions.takes_lone_square,
    last_discs.flips_more_now,
    last_discs.wrong_order,
    edges.wedges,
    edges.captures_on_edge,
    flips.flips_one_disc,
    flips.flips_mostly_inside,
    # The two moves differ in these, which is the cause more often than not.
    mobility.opens_moves,
    mobility.restricts_opponent,
    last_discs.allows_sweep,
    last_discs.sweeps,
    last_discs.loses_edge,
    regions.loses_parity,
    timing.poisons_own_move,
    risky_squares.needless_c_square,
    flips.sticks_out,
    mobility.runs_short,
    mobility.cramps,
    mobility.gains_tempo,
    replies.allows_best_reply,
    replies.allows_cut,
    sacrifices.sacrifice_for_wedge,
    last_discs.prepares_sweep,
    mobility.is_free,
    flips.cuts_inside,
    won_corners.controls_diagonal,
    edges.secures_discs,
    defences.removes_threat,
    defences.poisons_threat,
    won_corners.takes_corner_and_more,
    won_corners.takes_corner,
    timing.spends_spare_move,
    flips.goes_to_edge,
)

# For a hint or praise.
MERITS: tuple[Idea, ...] = (
    early_ends.wipes_out,
    early_ends.ends_ahead,
    early_ends.forces_early_win,
    regions.forces_pass,
    won_corners.takes_corner_and_more,
    won_corners.takes_corner,
    won_corners.saves_corner,
    sacrifices.stoner_trap,
    edges.wedges_for_corner,
    won_corners.cuts_diagonal,
    won_corners.attacks_corner,
    regions.swindles,
    won_corners.squeezes_out_corner,
    sacrifices.attacks_unbalanced_edge,
    sacrifices.sacrifice_for_last_move,
    sacrifices.offers_exchange,
    regions.takes_lone_square,
    mobility.leaves_no_safe_move,
    won_corners.controls_diagonal,
    mobility.keeps_opponent_short,
    flips.is_quiet,
    mobility.gains_tempo,
    defences.takes_key_square,
    flips.takes_centre,
    edges.wedges,
    sacrifices.sacrifice_for_wedge,
    regions.enters_odd_region,
    regions.forces_pass_soon,
    defences.removes_threat,
    defences.poisons_threat,
    defences.prepares_answer,
    edges.captures_on_edge,
    last_discs.flips_more_now,
    flips.flips_one_disc,
    flips.flips_mostly_inside,
    flips.stays_compact,
    flips.keeps_wall,
    mobility.is_safe,
    mobility.restricts_opponent,
    last_discs.sweeps,
    mobility.is_free,
    edges.secures_discs,
    last_discs.wins_edge,
    last_discs.prepares_sweep,
    flips.cuts_inside,
)

NO_MERIT: tuple[Idea, ...] = (
    last_resorts.only_move,
    last_resorts.all_alike,
    last_resorts.counts_best,
    last_resorts.looks_best,
)

IDEAS = {idea.name: idea for idea in (*TACTICS, *PRINCIPLES, *MERITS, *NO_MERIT, last_resorts.unexplained)}


def idea_of(reason: Reason) -> Idea:
    """That of its cause."""
    return IDEAS[reason.cause.idea]


def fault_of(reason: Reason) -> Finding:
    """The finding that speaks of the move played."""
    return next((found for found in reason.findings if not IDEAS[found.idea].is_merit), reason.cause)


def advice_of(reason: Reason) -> Finding:
    """The finding that speaks of the best move."""
    return next((found for found in reason.findings if IDEAS[found.idea].is_merit), reason.cause)


def terms_of(findings: Iterable[Finding]) -> list[str]:
    """Those that a lesson teaches, each once."""
    return list(dict.fromkeys(filter(None, (IDEAS[finding.idea].term for finding in findings))))
