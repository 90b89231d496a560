"""The benchmark's output: a Markdown table, printed a row at a time."""


class Table:
    def __init__(self) -> None:
        self.missed: list[str] = []
        print("| work | measured | target | met |\n| --- | --- | --- | --- |", flush=True)

    def row(self, work: str, measured: str, target: str = "", is_met: bool | None = None) -> None:
        self.missed += [work] * (is_met is False)
        print(f"| {work} | {measured} | {target} | {({True: 'yes', False: 'no', None: ''})[is_met]} |", flush=True)

    def ratio(self, work: str, value: float, base: float, most: float, unit: str = "ms") -> None:
        self.row(work, f"{amount(value, unit)} ({value / base:.2f} x)", f"{most:g} x", value <= most * base)

    def limit(self, work: str, value: float, most: float, unit: str = "ms") -> None:
        self.row(work, amount(value, unit), f"{most:,g} {unit}", value <= most)


def amount(value: float, unit: str = "ms") -> str:
    return f"{value:,.{1 if unit == 's' or value < 10 else 0}f} {unit}"
