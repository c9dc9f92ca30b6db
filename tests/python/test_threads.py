import resource
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest


def test_python_runs_while_the_solver_does_and_can_cancel_it(hard, chain):
    cancel = threading.Event()
    with ThreadPoolExecutor(4) as pool:
        busy = pool.submit(hard.check, cancel=cancel, threads=1, time_limit=60)
        time.sleep(0.2)
        values = list(pool.map(lambda _: str(chain.tighten().constraints[2].tight), range(20)))
        assert not busy.done()
        cancel.set()
    assert values == ["(1.1,6]"] * 20
    assert (busy.result().verdict, busy.result().cause) == ("unknown", "interrupted")


@pytest.mark.parametrize("question", ["hard.check()", "taut.smt(script)"])
def test_ctrl_c_stops_the_solver_and_leaves_it_usable(hard, question):
    program = f"""
import signal, time, taut
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test runner may have had it ignored
hard = taut.load("hard.tcsp")
script = hard.export()
try:
    print("asking", flush=True)
    {question}
except KeyboardInterrupt:
    before = time.process_time()
    time.sleep(0.5)
    print("idle" if time.process_time() - before < 0.1 else "busy", taut.parse("b - a in [1]", "tcsp").check().verdict)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "asking\n"
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "idle holds\n"
        finally:
            child.kill()


def test_python_can_exit_while_a_daemon_thread_asks(hard):
    program = ("import threading, time, taut\n"
               "threading.Thread(target=taut.load('hard.tcsp').check, daemon=True).start(); time.sleep(0.3)")
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (finished.returncode, finished.stderr) == (0, b"")


def test_deep_nesting_does_not_depend_on_the_default_stack():
    Path("deep.tcsp").write_text(f"b - a in [{'(' * 900}1{')' * 900}]")
    program = "import taut; print(taut.load('deep.tcsp').check(threads=1).verdict)"
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (128 << 10, 128 << 10)))
    assert finished.stdout == "holds\n"
