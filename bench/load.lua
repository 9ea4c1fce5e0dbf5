-- A wrk script that posts one body again and again, and counts the replies that lack the expected text.
--   wrk -s load.lua URL -- EXPECTED BODY [FILE OF CUSTOMER IDS]
-- In BODY, PAYER becomes each customer in turn and SERIAL a number that is never used twice.
-- With PAUSE_MS in the environment, each connection waits that long between requests.

local threads = {}
local payers = {}
local expected, body, serial

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  expected, body, serial, wrong = args[1], args[2], os.time() * 1000000 % 10000000000000, 0
  if args[3] then
    for id in io.lines(args[3]) do
      table.insert(payers, id)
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
  end
  serial = serial + 1
  -- Stepping by a prime visits the customers out of order, as real calls would.
  local payer = payers[serial % #payers * 7919 % #payers + 1]
  return wrk.format("POST", nil, nil, (body:gsub("PAYER", payer):gsub("SERIAL", string.format("%d", serial))))
end

function response(status, _, reply)
  if status ~= 200 or not reply:find(expected, 1, true) then
    wrong = wrong + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do
    failed = failed + thread:get("wrong")
  end
  local rate = summary.requests / summary.duration * 1e6
  print(string.format("result %d %.1f %.1f %d", rate, latency:percentile(50) / 1000, latency:percentile(99) / 1000, failed))
end
