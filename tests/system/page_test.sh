#!/bin/bash
# Two nights of a small suite, and one of 50,000 problems. page_test.py uses their pages in headless Chromium.
# With an argument, the pages are kept in that folder.
kept=${1:+$(realpath "$1")}
source "$(dirname "$0")/common.sh"

# call SECONDS [MESSAGES]: a diagram whose answer takes up to so long, and must come within 32 s.
call() {
  printf 'sequenceDiagram\n%%%% taut: default delay [0s]\nClient->>Server: ask\n%%%% taut: label ask\n'
  printf 'Server->>Client: answer\n%%%% taut: after [0,%ss]; label answer\n' "$1"
  printf '%%%% taut: require time ask to answer [0,32s]\n'
  for ((index = 0; index < ${2:-0}; ++index)); do echo "Client->>Peer$index: a long notice to one more peer"; done
}
mkdir specs pages
call 13 >specs/call.mmd
call 30 >'specs/a&b #1 100%+é.mmd'
call 1 >specs/gone.mmd
call 20 >specs/late.mmd
call 2 30 >specs/wide-with-a-very-long-name-that-has_nowhere_at_all_to_break_on_a_narrow_screen.mmd
expect '5 hold' taut batch specs --out monday
call 25 >specs/call.mmd
call 40 >specs/late.mmd
rm specs/gone.mmd
printf 'b - a in [1,2]\nc - b in </script><script>document.title = "taken"</script>\n' >'specs/<img src=x>.tcsp'
expect '3 hold, 1 fails, 1 refused' taut batch specs --out tuesday
(cd pages && expect '5 problems' taut report ../tuesday --against ../monday --html small.html)

# A sound solver gives no rejection, so the marks are put into the page's data.
expect ' of 4 verified' taut batch specs --out wednesday --verify
expect '5 problems' taut report wednesday --html pages/verified.html
sed -i -E -e 's|"verified":"yes"|"verified":"no"|' -e '\|^\{"name":"specs/call|s|"verified":"no"|"verified":"yes"|' \
  -e '\|^\{"name":"specs/late|s|"verified":"no"|"verified":"rejected"|' \
  -e 's|"verifies":true|&,"rejections":["specs/late.mmd: a bad step"]|' pages/verified.html

printf 'const T = 1\nb - a in [0,T]\nb - a in [3,9]\n' >sweep.tcsp
printf 'sweep.tcsp --define T=1..49999\n"%s"\n' "$source_folder/data/polling.mpr" >all.suite
expect '49997 hold, 3 fail' taut batch all.suite --out night
expect '50000 problems' taut report night --html pages/large.html

[[ -z $kept ]] || cp pages/*.html "$kept"
cd pages
/usr/bin/python3 "$source_folder/tests/system/page_test.py"
