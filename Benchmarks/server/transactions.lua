-- Asks for random transactions among the first N, where N is wrk's last argument.
local count

function init(args)
  count = tonumber(args[1])
end

function request()
  return wrk.format("GET", string.format("/inApps/v1/transactions/2%015d", math.random(count)))
end
