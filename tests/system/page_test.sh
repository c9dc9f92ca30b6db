#!/bin/bash
# The page of 50,000 problems, used in headless Chromium. With an argument, a picture of it is kept there.
picture=${1:+$(realpath "$1")}
source "$(dirname "$0")/common.sh"

printf 'const T = 1\nb - a in [0,T]\nb - a in [3,9]\n' >sweep.tcsp
printf '</script><script>document.title = "taken"</script>' >'<img src=x>.tcsp'
printf 'sweep.tcsp --define T=1..49998\n"<img src=x>.tcsp"\n"%s"\n' "$source_folder/data/polling.mpr" >all.suite
expect '49996 hold, 3 fail, 1 refused' taut batch all.suite --out night
expect '50000 problems' taut report night --html page.html

browse() {
  local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
                 --disable-component-update --disable-sync --user-data-dir="$work/profile")
  ((EUID != 0)) || options+=(--no-sandbox)
  chromium "${options[@]}" "$@" 2>/dev/null
}
# The script uses the page as a reader would, and leaves only its findings.
cat page.html - >used.html <<'END'
<script>
const cells = column => [...document.querySelectorAll(`#rows tr[tabindex] td:nth-child(${column})`)].map(cell => cell.textContent);
const enter = (id, value, event) => { byId(id).value = value; byId(id).dispatchEvent(new Event(event)); };
const findings = [document.title, document.images.length, cells(1).slice(0, 5), byId("count").textContent];
findings.push(document.querySelector("polyline").points.length > 100);
byId("more").click();
findings.push(cells(1).length);
document.querySelector("th.time").click();
findings.push(cells(3).every((time, index, all) => index === 0 || +time <= +all[index - 1]));
enter("search", "LEASE poll", "input");
byId("rows").firstChild.click();
findings.push(cells(1), /\(Poll\)×1296000001/.test(document.querySelector("pre").textContent));
findings.push(decodeURIComponent(document.images[0].src).includes("timer Lease"));
enter("search", "", "input");
enter("filter", "attention", "change");
findings.push(byId("count").textContent);
document.documentElement.textContent = findings.join("|");
</script>
END
expect '>Taut report\|0\|fails,fails,fails,refused,holds\|200 of 50000 shown\|true\|400\|true\|fails\|true\|true\|4 of 4 shown<' \
  browse --dump-dom used.html
[[ -z $picture ]] || browse --window-size=1300,800 --screenshot="$picture" page.html
