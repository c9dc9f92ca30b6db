"""Random diagrams in every spelling that the three tools know, and in many that they reject.

A message is labelled `m` and a number, and a note starts a timer of its own, so each can be found again.
"""
import random
from typing import Callable, Sequence


class Writer:
    def __init__(self, seed: int, names: Sequence[str]) -> None:
        self.random = random.Random(seed)
        self.names = ["A", "B", "C"] + self.random.sample(names, 2)
        self.count = 0

    def pick(self, choices: str) -> str:
        """One of the choices, which `¦` parts."""
        return self.random.choice(choices.split("¦"))

    def seldom(self, choices: str, chance: float = 0.15) -> str:
        return self.pick(choices) if self.random.random() < chance else ""

    def name(self) -> str:
        return self.random.choice(self.names)

    def label(self, prefix: str = "m") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def timer(self) -> str:
        return self.label("Start T")

    def statements(self, kinds: Sequence[tuple[int, Callable[[int], list[str]]]], depth: int) -> list[str]:
        makers = self.random.choices([maker for _, maker in kinds], [weight for weight, _ in kinds],
                                     k=self.random.randint(1, 3) if depth else self.random.randint(3, 8))
        return [line for maker in makers for line in maker(depth)]


class Mermaid(Writer):
    ARROWS = r"->¦-->¦->>¦-->>¦-x¦--x¦-X¦-)¦--)¦<<->>¦<<-->>¦-|\¦--|\¦-|/¦--|/¦-\\¦--\\¦-//¦--//¦/|-¦/|--¦\|-¦\|--¦" \
        r"//-¦//--¦\\-¦\\--"

    def __init__(self, seed: int) -> None:
        super().__init__(seed, ["link.layer", "web-app", "Order Service", "C#", "endpoint", "looper", "link", "xray",
                                "details", "title.x", "Zoë", "a_b", "42nd", "R&D", "note1", "a=b", "properties-db"])

    def message(self, _: int) -> list[str]:
        gap = self.seldom(" ", 0.3)
        arrow = self.seldom("()", 0.08) + self.pick(self.ARROWS) + self.seldom("()¦+")
        text = self.seldom("wrap:¦nowrap:") + self.pick("¦ ") + self.label() + self.seldom(
            " #59; A->>B¦ # A->>B: old; B->>A: old¦ %% remark¦ 50%¦ a: b¦<br/>end¦ Q&A¦ -> C¦ #9829;¦ 5%%", 0.3)
        return [f"{self.name()}{gap}{arrow}{gap}{self.name()}{gap}:{text}"]

    def note(self, _: int) -> list[str]:
        place = self.pick(f"over¦left of¦right of¦over {self.name()},")
        return [f"{self.pick('note¦Note¦NOTE')} {place} {self.name()}:{self.pick(' ¦¦wrap:¦nowrap: ')}{self.timer()}"]

    def decoration(self, _: int) -> list[str]:
        return [self.pick(
            "%% A->>B: old¦% A->>B: old; B->>A: old¦# A->>B: old¦%%¦¦autonumber¦autonumber 10 5¦autonumber off¦"
            "title A->>B: x¦title: a title¦accTitle: a; A->>B: x¦accDescr: A->>B: x¦accDescr { A->>B: x }¦"
            "accDescr {\nA->>B: x\n%% }\nend\n}¦%%{wrap}%%¦%%{init: {\n'theme': 'dark'\n}}%%¦activate A¦"
            'link A: Home @ https://example.org¦links A: {"a": "b"}¦properties A: {"class": "x"}¦participant B¦'
            "participant D # remark¦actor E # a: b; A->>B: old¦participant F@{\n\"type\": \"queue\"\n}¦"
            f"create participant G{self.count} as New{self.count}\nA->>G{self.count}: {self.label()}")]

    def block(self, depth: int) -> list[str]:
        if depth > 2:
            return self.message(depth)
        word, divider = self.pick("alt else¦opt ¦loop ¦par and¦par_over and¦critical option¦break ¦rect ").split(" ")
        label = "¦ ok¦ -> ok: fine¦ - no: bad¦ A->>B: x¦ # end¦ [x > 1]¦ 3 times¦:wrap: long¦(x)¦ end"
        lines = [word + self.pick(label)] + self.body(depth + 1)
        for _ in range(self.random.randint(0, 2) if divider else 0):
            lines += [divider + self.pick(label + "¦->>B: x")] + self.body(depth + 1)
        return lines + [self.pick("end¦end¦END¦end # done¦end %% done")]

    def body(self, depth: int) -> list[str]:
        return self.statements([(6, self.message), (1, self.note), (2, self.decoration), (2, self.block)], depth)

    def diagram(self) -> str:
        lines = [self.seldom("---\ntitle: a --- b\n---\n¦%% first\n") + "sequenceDiagram"]
        if self.seldom("yes", 0.5):
            box = self.seldom("box Aqua Group¦box rgb(1,2,3)")
            shown = self.pick(' as Same¦ as Other¦@{ "type": "database" } as Same¦')
            lines += [box, f"participant A{shown}", "actor B as Same", "end" if box else ""]
        text = ""
        for line in lines + self.body(0):
            is_self_ending = line.lower() in ("end", "sequencediagram") or line.endswith(" }")
            text += line + (self.seldom(";¦; ¦ " if is_self_ending else ";¦; ", 0.3 if is_self_ending else 0.1) or "\n")
        return text + "\n"


class PlantUml(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, ['"Long name"', "a.b", "u@h", "x", "o", "alt", "end", "note", "return", "else", "title",
                                "Header", "Zoë", "“A”", '"B"', "xylo", "box", "participant", "ref", "group", "hide"])

    def shaft(self) -> str:
        style = self.seldom("[#red]¦[hidden]¦[#blue,dashed]¦[bold]¦[dotted]")
        return self.pick(f"-{style}¦-{style}¦--{style}¦-{style}-¦{style}-")

    def arrow(self) -> str:
        left, right = self.pick(r"<¦<¦<<¦/¦//¦\¦\\¦(10)<"), self.pick(r">¦>¦>>¦/¦//¦\¦\\¦>(10)")
        left, right = self.random.choices([("", right), (left, ""), (left, right), ("", "")], [12, 6, 2, 0.3])[0]
        gap = self.pick(" ¦ ¦")
        # PlantUML's model does not tell `x<->` from `x->`.
        start = self.seldom(" o" if left and right else " x¦ o", 0.1) or gap
        return start + left + self.shaft() + right + (self.seldom("x ¦o ") or gap)

    def text(self) -> str:
        return self.pick(" : ¦:¦: ") + self.label() + self.seldom(
            " \\\nB -> A : rest¦ /' B -> A '/¦ it's¦\\nmore¦ a: b¦ C:\\\\¦ \\ ¦ -> C¦ & C")

    def message(self, _: int) -> list[str]:
        start = self.seldom("& ¦&") + self.seldom("{" + self.label("a") + "} ", 0.05) + self.seldom("/' c '/ ", 0.03)
        end = self.seldom(" & C¦ & A & B", 0.05) + self.seldom(" ++¦ ++¦++¦ --¦ !!¦ --++¦ ++ #gold", 0.3) + self.seldom(
            " <<rpc>>¦ [[https://example.org]]", 0.04)
        receiver = self.seldom(f'"Shown" as N{self.count}¦N{self.count} as "Shown"', 0.05) or self.name()
        return [start + self.name() + self.seldom(" \\\n", 0.03) + self.arrow() + receiver + end + self.text()]

    def outer_message(self, _: int) -> list[str]:
        arrow = self.pick("->¦->¦<-¦-->¦->>¦<<--¦<->¦-[#red]>¦-/")
        name, activation = self.pick("A¦B¦C"), self.seldom(" ++¦ --")
        marks = "o" if arrow == "<->" else "x¦o"
        left = self.pick("[¦[¦?¦¦]") + self.seldom(marks) + arrow + self.seldom(marks) + f" {name}"
        right = f"{name} " + self.seldom(marks) + arrow + self.seldom(marks) + self.pick("]¦]¦?¦¦[")
        return [self.seldom("& ") + self.random.choice([left, right]) + activation + self.text()]

    def activation(self, _: int) -> list[str]:
        name = self.pick("A¦B¦C")
        answer = f"return {self.label()}"
        return [self.pick(f"activate {name}¦activate {name} #red¦deactivate {name}¦destroy {name}¦{name} ++¦{name}--¦"
                          f"deactivate¦autoactivate on¦autoactivate off¦{answer}¦{answer}¦{answer}¦& {answer}")]

    def note(self, depth: int) -> list[str]:
        name = self.name()
        place = self.pick(f"left¦right¦left¦right¦top¦over {name}¦left of {name}¦right {name}¦over A, B¦across")
        head = self.pick("note ¦note ¦hnote ¦rnote ¦note <<tip>> ") + place
        head += self.seldom(" #red¦ #white;line:red¦#aqua")
        ending = self.pick("end note¦endnote¦End Note")
        text = self.pick(f" : {self.timer()}¦:{self.timer()}¦\n{self.timer()}\nB -> A : text\nend note it\n{ending}")
        return self.message(depth) + [head + text]

    def decoration(self, _: int) -> list[str]:
        return [self.pick(
            "' A -> B : old¦/' A -> B : old '/¦/'\nA -> B : old\n'/¦/' a\nA -> B '/ x\nA -> B : old '/¦¦== part ==¦...¦"
            "...later...¦|||¦||45||¦autonumber¦autonumber 10 \"[0]\"¦title A -> B¦title\nA -> B\nend title¦"
            "legend right\nA -> B\nendlegend¦center header\nA -> B\nendheader¦footer A -> B¦caption A -> B¦newpage¦"
            "hide footbox¦skinparam monochrome true¦skinparam sequence {\nArrowColor red\n}¦scale 2¦"
            "<style>\nnote { FontColor red }\n</style>¦mainframe A -> B¦participant A¦actor C #red¦"
            "/' a '/ A -> B : old /' b '/¦box \"Hosts\" #eee\nparticipant D\nend box¦box\nqueue E order -5")]

    def block(self, depth: int) -> list[str]:
        if depth > 2:
            return self.message(depth)
        word = self.pick("alt¦opt¦loop¦par¦par2¦break¦critical¦group¦partition")
        label = "¦ ok¦ A -> B : x¦ -> so it goes¦ #pink [x]¦ 3 times¦ end"
        lines = [word + self.seldom("#gold", 0.05) + self.pick(label)] + self.body(depth + 1)
        for _ in range(self.random.randint(0, 2) if word in ("alt", "par") or self.seldom("yes", 0.3) else 0):
            lines += [self.pick("else¦else¦also") + self.pick(label)] + self.body(depth + 1)
        return lines + [self.pick("end¦end¦END¦end " + word)]

    def body(self, depth: int) -> list[str]:
        return self.statements([(8, self.message), (2, self.outer_message), (5, self.activation), (2, self.note),
                                (2, self.decoration), (2, self.block)], depth)

    def diagram(self) -> str:
        parties = self.seldom('participant C\nactor "Same" as B\nentity A as "Same"¦participant A order 9\n'
                              "database Store as B <<db>> order 2¦participant P [\nA -> B\n]", 0.4)
        lines = ["A -> B : outside", "@startuml", "!pragma teoz true", parties, f"A -> B : {self.label()}"]
        return "\n".join(lines + self.body(0) + ["@enduml", ""])


class Mscgen(Writer):
    """mscgen does not print the kind of an arc, so a lost one has a label that ends in `lost`."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, ['"two words"', "alt", "xy", "7", '"a,b"', "loop", '"box"', "par", "x1", '"a->b"'])

    def arc(self) -> str:
        gap = self.pick(" ¦ ¦¦\n¦ /* A -> B; */ ")
        kind = self.random.random()
        if kind < 0.15:
            name = self.name()
            other = self.seldom("A", 0.3) or name
            return f'{name} {self.pick("box¦abox¦rbox¦note¦BOX")} {other} [label="{self.timer()}"]'
        if kind < 0.25:
            return self.pick("...¦---¦|||") + ' [label="gap"]'
        arrow = self.pick("->¦<-¦=>¦<=¦>>¦<<¦=>>¦<<=¦:>¦<:¦-x¦ x-¦-X¦<->¦<=>¦<<>>¦<<=>>¦<:>¦--¦==¦..¦::")
        label = self.label() + ("lost" if "x" in arrow.lower() else "")
        label = self.pick(f'{label}¦"{label}"¦"{label} \\" ; # //"¦"{label}\\nA -> B"')
        more = self.seldom(', arcskip=1¦, arcskip="2"¦, textcolour="#ff0000"¦, URL="http://example.org"¦, ID=1', 0.3)
        left, right = self.seldom("*", 0.03) or self.name(), self.seldom("*", 0.08) or self.name()
        return f"{left}{gap}{arrow}{gap}{right} [{self.pick('label¦LABEL')}={label}{more}]"

    def diagram(self) -> str:
        text = self.seldom("# first\n¦/* msc { */ ") + "msc {\n"
        text += self.seldom('hscale="2", arcgradient=8;¦width=600;', 0.3)
        text += ", ".join(name + self.seldom(' [label="Same"]¦ [linecolour=red]', 0.3) for name in self.names) + ";\n"
        for _ in range(self.random.randint(3, 8)):
            text += ", ".join(self.arc() for _ in range(self.random.choice([1, 1, 2, 3]))) + ";"
            text += self.pick("\n¦\n¦ ¦ # A -> B;\n¦ // A -> B;\n")
        return text + "}\n"
