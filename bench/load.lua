-- A wrk script that sends one request again and again, and counts the replies that lack the expected text.
--   wrk -s load.lua URL -- EXPECTED [BODY FILE]
-- In BODY, ITEM becomes each line of FILE in turn, and SERIAL a number that is never used twice. If BODY is SIGNED, each
-- line is a webhook's signature and its body. With PAUSE_MS in the environment, each connection waits between requests.

local threads = {}
local items = {}
local expected, body, serial, signed

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  expected, body, serial, wrong = args[1], args[2], os.time() * 1000000 % 10000000000000, 0
  if body == "SIGNED" then
    signed = io.lines(args[3])
  elseif body then
    for item in io.lines(args[3]) do
      table.insert(items, item)
    end
  end
end

local pause = tonumber(os.getenv("PAUSE_MS") or "")
if pause then
  function delay()
    return pause
  end
end

function request()
  if not body then
    return wrk.format()
  elseif signed then
    local signature, event = signed():match("(%S+) (.*)")
    return wrk.format("POST", nil, { ["pinch-signature"] = signature }, event)
  end
  serial = serial + 1
  -- Stepping by a prime visits the items out of order, as real calls would.
  local item = items[serial % #items * 7919 % #items + 1]
  return wrk.format("POST", nil, nil, (body:gsub("ITEM", item):gsub("SERIAL", string.format("%d", serial))))
end

function response(status, _, reply)
  if status >= 300 or not reply:find(expected, 1, true) then
    wrong, example = wrong + 1, status .. " " .. reply:sub(1, 300):gsub("%s+", " ")
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed, example = errors.connect + errors.read + errors.write + errors.timeout, ""
  for _, thread in ipairs(threads) do
    failed, example = failed + thread:get("wrong"), thread:get("example") or example
  end
  local rate, p50, p99 = summary.requests / summary.duration * 1e6, latency:percentile(50), latency:percentile(99)
  print(string.format("result %d %.1f %.1f %.1f %d %s", rate, p50 / 1000, p99 / 1000, latency.max / 1000, failed, example))
end
