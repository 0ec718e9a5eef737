//! Two cubes in twsearch's language, derived from their geometry, and the reading of its output.
//!
//! Part of each is held still. That takes the grip out of the search, which is twsearch's
//! best case.

use scramble_generator::random::Random;

/// Right, up and towards the viewer.
type Vector = [i32; 3];

/// In the order of kostka's colours: top, left, front, right, bottom, back.
const FACES: [Vector; 6] = [[0, 1, 0], [-1, 0, 0], [0, 0, 1], [1, 0, 0], [0, -1, 0], [0, 0, -1]];
const FIELDS_OF_FACES: [&str; 6] = ["ABCD", "EHIN", "FJKP", "GLMQ", "RSTU", "VWXY"];
/// The last is held still.
const EDGES: [&str; 12] = ["AY", "BE", "CG", "DF", "HW", "IJ", "KL", "MX", "NS", "PR", "QT", "UV"];
const NET: &str = "     A\n    B C\n     D\n\n E   F   G\nH I J K L M\n N   P   Q\n\n     R\n    S T\n     U\n\n     V\n    W X\n     Y\n";
/// Many times the longest solution, which leaves a cube as good as uniform.
const MIXING_MOVES: usize = 200;

fn dot(left: Vector, right: Vector) -> i32 {
    (0..3).map(|axis| left[axis] * right[axis]).sum()
}

/// The last is held still.
fn corners() -> Vec<Vector> {
    (0..8).map(|bits| [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1))).collect()
}

fn colour(field: char) -> usize {
    let colour = FIELDS_OF_FACES.iter().position(|fields| fields.contains(field));
    colour.expect("every field is on a face")
}

/// Where edge `index` is, and where its first field faces.
fn edge(index: usize) -> (Vector, Vector) {
    let [first, second] = [0, 1].map(|field| FACES[colour(EDGES[index].as_bytes()[field].into())]);
    ([0, 1, 2].map(|axis| first[axis] + second[axis]), first)
}

/// For each edge, the edge that a turn of this corner brings there, and whether their fields swap.
/// Where the corner holds the still edge, the rest of the cube turns instead.
fn corner_turn(corner: Vector) -> Vec<(usize, bool)> {
    let is_at_corner = |index| dot(edge(index).0, corner) == 2;
    let turned = |vector: Vector| {
        [0, 1, 2].map(|axis| vector[(axis + 1) % 3] * corner[(axis + 1) % 3] * corner[axis])
    };
    let source = |index| {
        if is_at_corner(index) == is_at_corner(11) {
            return (index, false);
        }
        let (place, facing) = edge(index);
        let source = (0..12).find(|&other| edge(other).0 == turned(place));
        let source = source.expect("a turn takes edges to edges");
        (source, edge(source).1 != turned(facing))
    };
    (0..12).map(source).collect()
}

/// What a state or a move says of one set.
fn rows(set: &str, rows: &[Vec<usize>]) -> String {
    let line =
        |row: &Vec<usize>| row.iter().map(|number| format!("{number} ")).collect::<String>() + "\n";
    format!("{set}\n{}", rows.iter().map(line).collect::<String>())
}

fn edge_block(heading: &str, pieces: impl IntoIterator<Item = usize>) -> String {
    let from_one = pieces.into_iter().take(11).map(|piece| piece + 1);
    format!("{heading}\n{}End\n", rows("EDGES", &[from_one.collect()]))
}

pub fn kostka() -> String {
    let mut text = format!("Name Kostka\nSet EDGES 11 1\n{}", edge_block("Solved", 0..11));
    for (corner, name) in corners().into_iter().zip('A'..) {
        let sources = corner_turn(corner).into_iter().map(|(source, _)| source);
        text += &edge_block(&format!("Move {name}"), sources);
    }
    text
}

/// The same cubes as an input of kostka and as twsearch's scrambles.
pub fn kostka_scrambles(count: usize) -> (String, String) {
    let turns: Vec<_> = corners().into_iter().map(corner_turn).collect();
    let (mut random, mut nets, mut scrambles) = (Random::new(1), Vec::new(), String::new());
    for number in 0..count {
        let mut cube: Vec<_> = (0..12).map(|piece| (piece, false)).collect();
        for _ in 0..MIXING_MOVES {
            let brought =
                |&(source, swaps): &(usize, bool)| (cube[source].0, cube[source].1 != swaps);
            cube = random.pick(&turns).iter().map(brought).collect();
        }
        nets.push(net(&cube));
        scrambles +=
            &edge_block(&format!("Scramble cube{number}"), cube.iter().map(|&(piece, _)| piece));
    }
    (format!("{count}\n\n{}", nets.join("\n\n\n")), scrambles)
}

fn net(cube: &[(usize, bool)]) -> String {
    let mut net = NET.to_owned();
    for (place, &(piece, is_swapped)) in EDGES.iter().zip(cube) {
        let mut colours: Vec<_> = EDGES[piece].chars().map(colour).collect();
        colours.rotate_left(is_swapped.into());
        for (field, colour) in place.chars().zip(colours) {
            net = net.replace(field, &colour.to_string());
        }
    }
    net
}

/// Its centres are still, so no piece needs to be held.
pub fn rubiks_cube() -> String {
    let pieces = |faces: usize| -> Vec<Vec<Vector>> {
        let places = (0..27).map(|number| [number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1]);
        places.map(stickers).filter(|stickers| stickers.len() == faces).collect()
    };
    let sets = [("CORNERS", pieces(3)), ("EDGES", pieces(2))];
    let mut text = "Name Cube\nSet CORNERS 8 3\nSet EDGES 12 2\nSolved\nEnd\n".to_owned();
    for (face, name) in FACES.into_iter().zip("ULFRDB".chars()) {
        text += &format!("Move {name}\n");
        for (set, slots) in &sets {
            let (mut sources, mut twists) = (Vec::from_iter(1..=slots.len()), vec![0; slots.len()]);
            for (from, piece) in slots.iter().enumerate().filter(|(_, piece)| piece.contains(&face))
            {
                let turned: Vec<Vector> =
                    piece.iter().map(|&sticker| quarter_turn(sticker, face)).collect();
                let to = slots
                    .iter()
                    .position(|slot| turned.iter().all(|sticker| slot.contains(sticker)));
                let to = to.expect("a turn takes pieces to slots");
                sources[to] = from + 1;
                twists[from] =
                    slots[to].iter().take_while(|&&sticker| sticker != turned[0]).count();
            }
            text += &rows(set, &[sources, twists]);
        }
        text += "End\n";
    }
    text
}

/// Where the stickers of a piece face. They go round every corner the same way.
fn stickers(place: Vector) -> Vec<Vector> {
    let mut faces: Vec<Vector> = FACES.into_iter().filter(|&face| dot(face, place) == 1).collect();
    if faces.len() == 3 && quarter_turn(faces[1], faces[0]) != faces[2] {
        faces.swap(1, 2);
    }
    faces
}

fn quarter_turn(vector: Vector, about: Vector) -> Vector {
    [0, 1, 2].map(|axis| {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        about[axis] * dot(vector, about) + vector[next] * about[last] - vector[last] * about[next]
    })
}

/// From "Found 1 solution max depth 8 …". Now and then its threads find two at once.
pub fn lengths(output: &str) -> Vec<String> {
    let found = output.lines().filter(|line| line.starts_with("Found "));
    let rests = found.filter_map(|line| line.split_once(" max depth "));
    rests.filter_map(|(_, rest)| Some(rest.split(' ').next()?.to_owned())).collect()
}

/// From "Dist 2 cnt 160 …", as `census` prints it.
pub fn census(output: &str) -> Vec<String> {
    let layer = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["Dist", depth, "cnt", count, ..] if count != "0" => Some(format!("{depth} {count}")),
        _ => None,
    };
    output.lines().filter_map(layer).collect()
}
