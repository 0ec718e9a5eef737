//! The setter's statement, in each judge's markup.

use scramble_generator::random::Random;

use crate::support::{Desk, Said};

const LATEX: &str = r"\problemname{The \emph{Title}}
% a comment
Take $n \le
10^9$ dice --- 50\% of them ``odd'' --- and
\textbf{stack} them: a\_b * c <i>.

1. is no list. Print \texttt{a\_\{b\}--`} or \verb|\x{|\ldots

\section*{Input}
\begin{itemize}
  \item one
  \begin{enumerate}
    \item inner
  \end{enumerate}
  \item two
\begin{verbatim}
 ```
% $kept
\end{verbatim}
\end{itemize}
\[ x < y \]
";

const LATEX_AS_MARKDOWN: &str = r"Take $n \le 10^9$ dice — 50% of them “odd” — and **stack** them: a\_b \* c \<i\>.

1\. is no list. Print `` a_{b}--` `` or `\x{`…

## Input

-   one

    1.  inner

-   two

    ````text
     ```
    % $kept
    ````

$$x < y$$

## Sample input 1
";

const MARKDOWN: &str = "\u{feff}# Ignored\r\n\r\nPay 5% of $a_1$ for `x_y` & *go*.\r\n\r\n## Input\r\n\r\n\
    - [one]\r\n\r\n```\r\n 1_2\r\n```\r\n\r\n| a | b |\r\n|---|---|\r\n| 1 | 2 |\r\n";

const MARKDOWN_AS_LATEX: &str = r"%% plainproblemname: Stacking Dice
\problemname{Stacking Dice}

Pay 5\% of $a_1$ for \texttt{x\_y} \& \emph{go}.

\section*{Input}

\begin{itemize}
\item{} [one]
\end{itemize}

\begin{verbatim}
 1_2
\end{verbatim}

\begin{tabular}{ll}
a & b \\ \hline
{}1 & 2 \\
\end{tabular}
";

fn export(desk: &Desk, format: &str, statement: &str) -> Said {
    desk.run(&format!("export dice --format {format} --out {format} --statement {statement}"))
        .exits(0)
}

#[test]
fn latex_becomes_markdown_and_goes_to_kattis_as_it_is() {
    let desk = Desk::new();
    export(desk.write("s.tex", LATEX), "luogu", "s.tex").omits("warning");
    let markdown = desk.read("luogu-extras/statement.md");
    assert!(markdown.starts_with(LATEX_AS_MARKDOWN), "{markdown}");
    export(&desk, "kattis", "s.tex");
    assert_eq!(desk.read("kattis/problem_statement/problem.en.tex"), LATEX);
}

#[test]
fn markdown_becomes_latex() {
    let desk = Desk::new();
    export(desk.write("s.MD", MARKDOWN), "kattis", "s.MD").omits("warning");
    assert_eq!(desk.read("kattis/problem_statement/problem.en.tex"), MARKDOWN_AS_LATEX);
}

#[test]
fn a_pdf_goes_out_unchanged() {
    let desk = Desk::new();
    desk.write("s.pdf", "%PDF-1.4\r\n");
    let places = [
        ("domjudge", "domjudge/problem.pdf"),
        ("hydro", "hydro/additional_file/problem.pdf"),
        ("luogu", "luogu-extras/statement.pdf"),
    ];
    for (format, place) in places {
        export(&desk, format, "s.pdf");
        assert_eq!(desk.read(place), "%PDF-1.4\r\n");
    }
}

#[test]
fn what_cannot_be_converted_is_kept_and_warned_of() {
    let desk = Desk::new();
    desk.write("s.tex", r"A \footnote{note} and $\nosuch <b>$.").write("s.md", "![a die](die.png)");
    export(&desk, "domjudge", "s.tex").complains(r"\footnote has no form in Markdown");
    let page = desk.read("domjudge/problem.html");
    assert!(page.contains(r"\footnote{note}") && page.contains(r"\nosuch &lt;b&gt;"), "{page}");
    for format in ["kattis", "hydro"] {
        export(&desk, format, "s.md").complains("picture die.png is not found beside it");
    }
}

#[test]
fn pictures_go_out_with_the_statement() {
    let desk = Desk::new();
    desk.write("text/img/a die.png", "PNG").write("text/b.jpg", "JPEG");
    desk.write(
        "text/s.md",
        "![one](<img/a die.png>) ![two][b] ![far](https://example.org/c.png)\n\n[b]: b.jpg",
    );
    desk.write("text/s.tex", "\\begin{figure}[h]\\includegraphics[width=2cm]{img/a die}\\end{figure}\n\\illustration{0.3}{b.jpg}{A b}");
    for statement in ["text/s.md", "text/s.tex"] {
        ["kattis", "domjudge", "hydro", "luogu"]
            .into_iter()
            .for_each(|format| drop(export(&desk, format, statement).omits("not found")));
        for folder in ["kattis/problem_statement", "hydro/additional_file", "luogu-extras"] {
            assert_eq!(
                [desk.read(&format!("{folder}/a_die.png")), desk.read(&format!("{folder}/b.jpg"))],
                ["PNG", "JPEG"]
            );
        }
        for (page, names) in [
            ("kattis/problem_statement/problem.en.tex", ["]{a_die.png}", "{b.jpg}"]),
            ("hydro/problem.md", ["file://a_die.png", "file://b.jpg"]),
            (
                "domjudge/problem.html",
                ["src=\"data:image/png;base64,UE5H\"", "data:image/jpeg;base64,SlBFRw=="],
            ),
        ] {
            assert!(names.iter().all(|name| desk.read(page).contains(name)), "{}", desk.read(page));
        }
    }
}

#[test]
fn broken_markup_never_panics() {
    let pieces = r"{ } } $ \ \\ % ^ _ é \texttt{ \emph{ \problemname{ \section*{ \item \verb \begin{itemize} \end{itemize} \begin{x} \end{x} \[ \] ` * | > - 1. #";
    let pieces: Vec<_> = pieces.split(' ').chain([" ", "\n", "\n\n"]).collect();
    let (desk, mut random) = (Desk::new(), Random::new(1));
    for _ in 0..8 {
        let soup: String = (0..400).map(|_| *random.pick(&pieces)).collect();
        export(desk.write("s.tex", &soup), "domjudge", "s.tex");
        export(desk.write("s.md", &soup), "kattis", "s.md");
    }
}
