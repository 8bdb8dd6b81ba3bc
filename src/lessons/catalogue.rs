//! Each lesson's words.

/// One idea.
#[derive(Debug, PartialEq)]
pub struct Lesson {
    /// Its name in an address. Teachers hand these out, so they never change.
    pub slug: &'static str,
    pub title: &'static str,
    /// One line, for the list of lessons.
    pub summary: &'static str,
    pub paragraphs: &'static [&'static str],
    /// What to do with the figure.
    pub invitation: &'static str,
    pub question: Question,
}

#[derive(Debug, PartialEq)]
pub struct Question {
    pub text: &'static str,
    /// Each choice, and what to say to someone who picks it.
    pub choices: [(&'static str, &'static str); 3],
    pub right: usize,
}

pub static LESSONS: [Lesson; 9] = [
    Lesson {
        slug: "play",
        title: "Your actions are the score",
        summary: "Play one level and watch your count go through the formula.",
        paragraphs: &[
            "ARC-AGI-3 hands you a game with no instructions. It asks not only whether you finish a level, but how \
             many actions you spend finding out how.",
            "Your count is set against a baseline. That ratio, squared, is the level's score: relative human action \
             efficiency, or RHAE.",
        ],
        invitation: "Finish this level with the arrow keys or the buttons.",
        question: Question {
            text: "Two players finish this level in the same number of actions. One thinks for an hour. Who scores more?",
            choices: [
                ("The quicker one", "Time is not in the formula. Only actions are."),
                ("The slower one", "Thought earns nothing unless it saves actions."),
                ("They score the same", "Thinking is free. Only what is sent to the game counts."),
            ],
            right: 2,
        },
    },
    Lesson {
        slug: "curve",
        title: "The square and the cap",
        summary: "Twice the actions earns a quarter of the score.",
        paragraphs: &[
            "Match the human baseline and a level scores 100. Because the ratio is squared, every extra action costs \
             more than you would guess.",
            "Beat the baseline and the score rises, but only to 115. The cap comes after the square, so one lucky \
             level cannot carry a game.",
        ],
        invitation: "Drag the action count along the curve.",
        question: Question {
            text: "The baseline is 20 actions and an agent finishes in 40. What does the level score?",
            choices: [
                ("50", "That is the ratio before it is squared."),
                ("25", "Half, squared, is a quarter."),
                ("100", "Finishing is not enough: the score is not the share of levels solved."),
            ],
            right: 1,
        },
    },
    Lesson {
        slug: "weights",
        title: "Later levels weigh more",
        summary: "Unfinished levels set a ceiling that no speed can lift.",
        paragraphs: &[
            "A game's score is the mean of its levels, each weighted by its number: level 7 counts seven times as \
             much as level 1.",
            "An unfinished level scores 0, and a game can never score more than the share of the weight that was \
             finished.",
        ],
        invitation: "Finish more levels, then play them faster. The solid area is the score.",
        question: Question {
            text: "An agent finishes the first three of four levels, far faster than people. What does the game score?",
            choices: [
                ("60", "Levels 1 to 3 hold 6 of the 10 units of weight, and that is the ceiling."),
                ("69", "That is the weighted mean of three levels at 115. The ceiling is lower."),
                ("75", "That would be so if levels weighed the same. The last one weighs most."),
            ],
            right: 0,
        },
    },
    Lesson {
        slug: "counting",
        title: "What counts as an action",
        summary: "Wasted moves, deaths, resets, and the reset that wipes the slate.",
        paragraphs: &[
            "A move that changes nothing still counts. So does a reset, and so does everything before a death: a \
             level keeps all its attempts.",
            "But reset twice in a row and the toolkit opens a new run, and a scorecard keeps the best. Competition \
             mode forbids that.",
        ],
        invitation: "Build a run move by move, or pick a story.",
        question: Question {
            text: "A player makes 10 moves, dies on the last, resets, and then finishes in 13. What is the level's count?",
            choices: [
                ("13", "A reset restarts the level, not the count."),
                ("23", "Nearly: the reset is an action too."),
                ("24", "The failed attempt, the reset and the solution all count."),
            ],
            right: 2,
        },
    },
    Lesson {
        slug: "baseline",
        title: "Where a baseline comes from",
        summary: "The upper median of first-time players, and why not the mean.",
        paragraphs: &[
            "About ten members of the public played each game once, having never seen it. A level's baseline is the \
             upper median of those who finished it: the third of four, or the third of five.",
            "Until 14 April 2026 it was the second-best player, whom one lucky run can move. A mean would follow one \
             lost player instead.",
        ],
        invitation: "Drag a player's count and see which lines follow.",
        question: Question {
            text: "Four people finish a level in 10, 12, 20 and 90 actions. What is its baseline?",
            choices: [
                ("12", "That is the second-best player, the rule at launch."),
                ("20", "Of the two middle counts, the upper median takes the larger."),
                ("33", "That is the mean, pulled up by one player."),
            ],
            right: 1,
        },
    },
    Lesson {
        slug: "total",
        title: "From games to a total",
        summary: "The same runs give very different totals.",
        paragraphs: &[
            "A scorecard takes each game's best run and averages the games that are on it. Some harnesses average \
             their passes instead, and a competition counts an unplayed game as 0.",
            "The leaderboard also stops an agent at five times a level's baseline. The toolkit does not.",
        ],
        invitation: "Change the rules. The runs stay the same.",
        question: Question {
            text: "An agent scores 100 on five of the 25 games and plays no others. What does its own scorecard say?",
            choices: [
                ("100", "A card averages only the games on it. A competition would give 20."),
                ("20", "That is what a competition would give. A card leaves unplayed games out."),
                ("Nothing, until all are played", "A card gives a total for whatever is on it."),
            ],
            right: 0,
        },
    },
    Lesson {
        slug: "harness",
        title: "The harness is part of the score",
        summary: "One model, two harnesses, and four questions for any claim.",
        paragraphs: &[
            "A harness is the program around a model: what it shows the model, and what it lets it remember. Here one \
             model plays the same benchmark in two.",
            "The standard harness carries forward only the model's own notes. The adapter keeps its reasoning \
             between requests, and scores more for less.",
        ],
        invitation: "Pick an effort, then put the four questions to a claim.",
        question: Question {
            text: "A model is reported at 30.2% and at 99.95% on ARC-AGI-3. What can you conclude?",
            choices: [
                ("One figure is wrong", "Both can be right: they measure different things."),
                ("The harness tripled the score", "Perhaps, but the set of games differs too, and so does who ran it."),
                ("Little, until set and harness match", "These two differ in set, in harness and in who ran them."),
            ],
            right: 2,
        },
    },
    Lesson {
        slug: "predict",
        title: "A prediction and its grade",
        summary: "Say what a move will do, then hold the claim against the board.",
        paragraphs: &[
            "Actions are dear and thought is free, so some agents say what a move will do before they make it. Each \
             claim is then checked against the next board.",
            "A miss shows exactly where the agent's idea of the game is wrong. Grades are no part of the official \
             score.",
        ],
        invitation: "Choose a claim about the next move, then make the move.",
        question: Question {
            text: "Which claim tells you most about the game when it holds?",
            choices: [
                ("change", "Nearly every move changes something, if only a step counter."),
                ("move 14,16 21,0", "It names the object, the direction and the distance, so it could easily miss."),
                ("region 0:64,0:64", "That box is the whole board, so it says no more than “change”."),
            ],
            right: 1,
        },
    },
    Lesson {
        slug: "puzzles",
        title: "Puzzles and pass@2",
        summary: "ARC-AGI-1 and -2: two attempts, and the cost of them.",
        paragraphs: &[
            "ARC-AGI-1 and -2 are puzzles, not games. A few examples show a rule, and you draw the output for \
             a new input.",
            "You get two attempts, and one must match in size and in every cell. More computing can buy better \
             ones, so a score is quoted with its cost per task.",
        ],
        invitation: "Find the rule and draw the answer. Then change a solver's marks.",
        question: Question {
            text: "Both attempts at an output have every cell right but one. What does that output earn?",
            choices: [
                ("Nothing", "Only an exact match counts. The share of matching cells is no part of the score."),
                ("Half", "A task earns half when one of its two outputs is exactly right, not for a near miss."),
                ("Nearly full marks", "There is no credit for cells."),
            ],
            right: 0,
        },
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::State;
    use crate::lessons::{examples, tape};
    use crate::run::{Counts, ResetRule};
    use crate::score::{Rules, Scorecard, upper_median};

    #[test]
    fn each_right_answer_that_is_a_figure_is_the_scorers() {
        let fast = Counts::from_levels(&[1, 1, 1], 3, State::NotFinished);
        let died = tape::Tape::play(&("g".repeat(9) + "dr" + &"g".repeat(13)), ResetRule::Engine);
        let perfect = ["ls20", "ft09", "vc33", "cd82", "sb26"].map(|game| examples::paced(game, &[1.0; 8]));
        let figures = [
            ("curve", Rules::CURRENT.level_score(20, 40)),
            ("weights", Rules::CURRENT.score(&fast, &[10; 4]).unwrap().score),
            ("counting", died.runs[0].counts().finished[0].into()),
            ("baseline", upper_median(&[10, 12, 20, 90]).unwrap().into()),
            ("total", Scorecard::of(&perfect, &Rules::CURRENT).score.unwrap()),
        ];
        for (slug, figure) in figures {
            let question = &LESSONS.iter().find(|lesson| lesson.slug == slug).unwrap().question;
            assert_eq!(question.choices[question.right].0, figure.to_string(), "{slug}");
        }
    }
}
