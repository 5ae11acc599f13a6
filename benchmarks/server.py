"""`hybridmt serve` under load: errors, mixed-up answers, memory, throughput beside a batch, and one sentence alone."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import psutil

from pipeline import Translator
from pipeline.text.lines import read_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path)
    parser.add_argument("text", type=Path, help="source lines")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=300)
    arguments = parser.parse_args()
    translator, lines = Translator(arguments.workdir), list(read_lines(arguments.text))
    expected = translator.translate(lines)

    def batch_seconds() -> float:
        started = time.perf_counter()
        translator.translate(lines * 2)
        return (time.perf_counter() - started) / 2

    before = batch_seconds()
    command = [Path(sys.executable).with_name("hybridmt"), "serve", arguments.workdir, "--port", "0"]
    process = psutil.Popen(command, stdout=subprocess.PIPE)
    address, turns = process.stdout.readline().decode().strip().rpartition("/")[2], count()

    def is_right(connection: HTTPConnection, line: int) -> bool:
        body = json.dumps({"q": lines[line], "source": translator.languages[0], "target": translator.languages[1]})
        connection.request("POST", "/translate", body.encode(), {"Content-Type": "application/json"})
        return json.load(connection.getresponse()).get("translatedText") == expected[line]

    def client(_: int) -> list[bool]:
        connection, answers = HTTPConnection(address), []
        while time.perf_counter() < started + arguments.seconds:
            answers.append(is_right(connection, next(turns) % len(lines)))
        return answers

    try:
        connection, delays, memory = HTTPConnection(address), [], []
        for line in (line for line, text in enumerate(lines) if 19 <= len(text.split()) <= 21):
            started = time.perf_counter()
            assert is_right(connection, line)
            delays.append(1000 * (time.perf_counter() - started))
        print(f"One sentence of 19 to 21 words: median {statistics.median(delays):.0f} ms, of {len(delays)}")
        with ThreadPoolExecutor(arguments.clients) as pool:
            started, results = time.perf_counter(), pool.map(client, range(arguments.clients))
            for _ in range(10):
                time.sleep(arguments.seconds / 10)
                memory.append(round(process.memory_info().rss / 2**20))
            answers = [answer for own in results for answer in own]
        rate = len(answers) / (time.perf_counter() - started)
    finally:
        process.terminate()
    batch_rate = 2 * len(lines) / (before + batch_seconds())
    print(f"{len(answers):,} requests, {answers.count(False)} wrong or failed. MiB over time: {memory}")
    print(f"{rate:.1f} lines a second; a batch, {batch_rate:.1f}: {rate / batch_rate:.0%}")


if __name__ == "__main__":
    main()
