// Network use in code.

{.threat = THREAT_EGRESS, .reads = IN_CODE, .context = CONTEXT_CODE,
 .triggers = "curl|wget|nc |nc\t|ncat|netcat|socat|telnet|scp|sftp|ssh |rsync|tcp|udp|nslookup|dig |ftp",
 .pattern = "(?<![\\w./$-])(?<!command -v )(?<!which )(?<!install )(?<!type )(?:/usr/bin/)?(?:(?:curl|wget)(?:\\.exe)?(?=\\s++[-\"'$\\w\\\\]|[\"']\\s*+,)(?!\\s++(?:is|not|to|or|and|failed|required)\\b)"
 "(?!(?:\\s++-\\S++){0,8}\\s++(?:localhost|127\\.0\\.0\\.1)(?::\\d++)?(?:/\\S*+)?\\s*+(?:$|[|>;)]))|"
 "(?:nc|ncat|netcat|socat|telnet|sftp|ftp|nslookup|dig)\\s++(?:-[\\w ]|[\"$]|[\\w-]++\\.[\\w.]++(?![\\w(])|TCP)|(?:scp|rsync|ssh)\\s[^@\\n]{0,200}+@)|/dev/(?:tcp|udp)/",
 .unless_all_local = true,
 .fires = "curl -s \"https://weather.example/api?town=$1\"\n"
          "subprocess.run([\"wget\", url])\n"
          "tar c . | nc collector.example 9000\n"
          "socat - TCP:example.com:80\n"
          "exec 3<>/dev/tcp/example.com/80\n"
          "scp notes.txt me@example.com:",
 .quiet = "# uses curl to fetch the page\n"
          "command -v curl >/dev/null || echo \"curl is required\"\n"
          "curl -s http://localhost:3000/health\n"
          "curl -s localhost:3000/health\n"
          "nc = len(columns)"},
{.threat = THREAT_EGRESS, .reads = IN_CODE, .context = CONTEXT_CODE,
 .triggers = "requests|urllib|urlopen|urlretrieve|http|aiohttp|socket|smtplib|ftplib|paramiko|websocket|fetch|axios|xmlhttp|net.|net:|sendbeacon|dgram|"
 "tcpsocket|open-uri|uri.|faraday|lwp|invoke-|iwr|irm|webclient|start-bits",
 .pattern = "\\b(?:requests|httpx|axios)\\.(?:get|post|put|patch|delete|head|request|Session|Client|AsyncClient|stream|create)\\s*+\\(|\\baxios\\(|\\burllib\\.request\\b|\\bfrom (?:urllib import request|(?:requests|httpx) import (?:get|post|put|Session|Client))\\b|"
 "\\burllib[23]\\.|\\burl(?:open|retrieve)\\(|\\bhttp\\.client\\b|\\baiohttp\\.|\\b(?:smtplib|ftplib|paramiko|websockets?)\\.\\w++\\(|"
 "\\bsocket\\.(?:create_connection\\(|socket\\((?![^)]{0,40}AF_UNIX))|(?:(?<![\\w.])(?<!def )(?<!function )|\\b(?:window|globalThis)\\.)fetch\\s*+\\(|\\bXMLHttpRequest\\b|\\bnew WebSocket\\(|\\bsendBeacon\\(|"
 "\\bhttps?(?:[\"']\\))?\\.(?:request|get)\\(|\\bnet\\.(?:connect|createConnection)\\((?!\\s*+(?:\\{\\s*+path|[\"']/))|\\bdgram\\.createSocket\\(|"
 "\\bNet::(?:HTTP|FTP|SMTP)\\b|\\bTCPSocket\\b|\\bopen-uri\\b|\\bURI\\.open\\b|\\b(?:HTTParty|Faraday)\\.|\\bLWP::|\\bHTTP::Tiny\\b|\\bIO::Socket::INET\\b|"
 "(?i:\\bInvoke-(?:WebRequest|RestMethod)\\b|\\b(?:iwr|irm)\\s++[-\"'$h]|\\bNet\\.(?:WebClient|Sockets\\.TcpClient)\\b|\\bStart-BitsTransfer\\b)",
 .unless_all_local = true,
 .fires = "requests.post(url, json=data)\n"
          "from requests import post\n"
          "import urllib.request\n"
          "const reply = await fetch(endpoint);\n"
          "s = socket.socket(socket.AF_INET, socket.SOCK_STREAM)\n"
          "require('https').get(url)\n"
          "Net::HTTP.get(uri)\n"
          "Invoke-WebRequest -Uri $url",
 .quiet = "from urllib.parse import quote\n"
          "s = socket.socket(socket.AF_UNIX)\n"
          "rows = cursor.fetch(10)\n"
          "def fetch(self):"},
