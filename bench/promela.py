"""Writes plain communicating machines in KMC's text as Promela, with one step of SPIN for each edge."""
import re


def translate(text: str, capacity: int) -> str:
    text = re.sub(r"--.*|/\*[\s\S]*?\*/", "", text)
    machines = [(re.findall(r"(\w+)\s+(\d+)\s*([!?])\s*(\w+)\s+(\w+)", body), initial)
                for body, initial in re.findall(r"\.state\s+graph([\s\S]*?)\.marking\s+(\w+)", text)]
    channels = set()
    messages = set()
    processes = []
    for number, (edges, initial) in enumerate(machines):
        options: dict[str, list[str]] = {initial: []}
        for source, peer, sign, message, target in edges:
            channel = f"c{number}_{peer}" if sign == "!" else f"c{peer}_{number}"
            channels.add(channel)
            messages.add(f"m_{message}")
            options.setdefault(source, []).append(f":: {channel}{sign}m_{message} -> goto end_{target}")
            options.setdefault(target, [])
        body = "".join(f"end_{node}: " + (f"if {' '.join(own)} fi;\n" if own else "false;\n")
                       for node, own in options.items())
        processes.append(f"active proctype machine{number}() {{\n{body}}}\n")
    return (f"mtype = {{{', '.join(sorted(messages))}}};\n"
            + "".join(f"chan {channel} = [{capacity}] of {{mtype}};\n" for channel in sorted(channels))
            + "".join(processes))
