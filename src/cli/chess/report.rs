//! A game as `chess play` describes it, for a script and for a person.

use serde_json::{Map, Value, json};

use crate::chess::{Armour, Event, Game, Piece, Side, Square};

fn events(game: &Game) -> impl Iterator<Item = &Event> {
    game.turns().iter().flat_map(|turn| &turn.events)
}

fn armour(game: &Game, piece: &Piece) -> Option<&'static str> {
    match piece.armour(game.catalogue().get(&piece.kind)?) {
        Armour::None => None,
        Armour::Intact => Some("intact"),
        Armour::Broken => Some("broken"),
    }
}

pub fn json(game: &Game) -> Value {
    let position = game.position();
    let pieces = position.pieces.iter().map(|piece| {
        let statuses = piece
            .statuses
            .running()
            .map(|(status, plies)| (status.to_string(), plies.into()));
        json!({
            "at": piece.at,
            "side": piece.side.key(),
            "kind": piece.kind,
            "value": piece.value,
            "statuses": statuses.collect::<Map<_, _>>(),
            "heading": piece.heading,
            "enchanted": piece.enchanted,
            "armour": armour(game, piece),
            "moved": piece.moved,
            "nullified": piece.nullified,
            "voided": piece.voided,
        })
    });
    let marks = position.marks.iter().map(|mark| {
        json!({"at": mark.at, "kind": mark.kind.to_string(), "due": mark.due, "side": mark.side.key()})
    });
    let events = events(game).map(|event| {
        json!({
            "ply": event.ply,
            "phase": <&str>::from(event.phase),
            "text": event.text,
            "rule": event.cause.label(),
            "morale": event.morale,
        })
    });
    json!({
        "ply": position.ply,
        "to_move": position.to_move().key(),
        "morale": position.morale,
        "result": position.outcome.map(|outcome| outcome.winner.map_or("draw", Side::key)),
        "reason": position.outcome.map(|outcome| <&str>::from(outcome.reason)),
        "pieces": pieces.collect::<Value>(),
        "marks": marks.collect::<Value>(),
        "death_squares": position.death_squares,
        "graveyard": position.graveyard,
        "legal": game.legal_moves(),
        "events": events.collect::<Value>(),
    })
}

pub fn text(game: &Game) -> String {
    let position = game.position();
    let mut lines: Vec<_> = events(game)
        .map(|event| {
            format!(
                "Ply {}, {}: {}",
                event.ply,
                event.phase.label().to_lowercase(),
                event.text
            )
        })
        .collect();
    lines.extend(diagram(game));
    for side in Side::BOTH {
        lines.push(format!("{side}, morale {}", position.morale[side]));
        let pieces = position.pieces.iter().filter(|piece| piece.side == side);
        lines.extend(pieces.map(|piece| format!("  {}", describe(game, piece))));
        lines.extend(list("  Death squares", position.death_squares[side]));
        lines.extend(list("  Graveyard", &position.graveyard[side]));
    }
    let marks = position.marks.iter();
    lines.extend(marks.map(|mark| {
        format!(
            "A {} mark on {} is due on ply {}.",
            mark.kind, mark.at, mark.due
        )
    }));
    lines.push(match position.outcome {
        Some(outcome) => format!("Ply {}. {outcome}", position.ply),
        None => format!("Ply {}, {} to move.", position.ply, position.to_move()),
    });
    lines.extend(list("Legal moves", game.legal_moves()));
    lines.join("\n")
}

fn list(title: &str, items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| format!("{title}: {}", items.join(" ")))
}

/// The board, with White's units in capitals.
fn diagram(game: &Game) -> Vec<String> {
    let cell = |square: Square| {
        let name = game
            .position()
            .piece(square)
            .map_or(".".to_owned(), |piece| match piece.side {
                Side::White => piece.kind.to_uppercase(),
                Side::Black => piece.kind.to_lowercase(),
            });
        format!("{name:5.4}")
    };
    let ranks = (0..8).rev().map(|rank| {
        let cells: String = Square::all()
            .filter(|square| square.rank() == rank)
            .map(cell)
            .collect();
        format!("{}  {}", rank + 1, cells.trim_end())
    });
    let files = "   a    b    c    d    e    f    g    h\n".to_owned();
    std::iter::once(String::new())
        .chain(ranks)
        .chain([files])
        .collect()
}

fn describe(game: &Game, piece: &Piece) -> String {
    let mut facts = vec![
        format!("{} {}", piece.at, piece.kind),
        format!("value {}", piece.value),
    ];
    facts.extend(
        piece
            .statuses
            .running()
            .map(|(status, plies)| format!("{status} for {plies} plies")),
    );
    facts.extend((piece.enchanted > 0).then(|| format!("enchanted for {} plies", piece.enchanted)));
    facts.extend(armour(game, piece).map(|state| format!("armour {state}")));
    facts.extend(piece.nullified.then(|| "nullified".to_owned()));
    facts.extend(piece.voided.then(|| "voided".to_owned()));
    facts.join(", ")
}
