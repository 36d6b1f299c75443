-- Uses the server as a person would, in the repository "shop" of the tests. An error ends Neovim with the exit code 1.
vim.o.swapfile = false
vim.cmd("filetype on")

local exit
vim.lsp.config("idlint", { on_exit = function(code) exit = code end })

local function await(what, done)
  assert(vim.wait(60000, done, 10), what .. " did not happen; the diagnostics are " .. vim.inspect(vim.diagnostic.get()))
end

-- shows waits until Neovim underlines exactly these texts of the buffer, each given with its rule.
local function shows(...)
  local want = { ... }
  await(vim.inspect(want), function()
    local got = vim.tbl_map(function(d)
      local ok, lines = pcall(vim.api.nvim_buf_get_text, 0, d.lnum, d.col, d.end_lnum, d.end_col, {})
      return (ok and lines[1] or "?") .. " " .. d.code
    end, vim.diagnostic.get(0))
    table.sort(got)
    return vim.deep_equal(got, want)
  end)
end

local function edit(file)
  vim.cmd.edit(file)
  await("attaching", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

local function take(title)
  local tick = vim.b.changedtick
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  await(title, function() return vim.b.changedtick > tick or title == "Register" end)
end

edit("shop/order.go")
vim.cmd([[%s/ids.New("ord")/\/* é😀 *\/ ids.New("zzz")/]])
shows('"zzz" prefixregistry/unregistered')

vim.fn.search("zzz")
take("Ignore")
shows('"zzz" prefixregistry/unregistered', "//idlint:ignore prefixregistry/unregistered  idlint/ignore")
vim.cmd("normal! Ait is agreed")
shows()

vim.fn.append("$", { "", 'func NewInvoiceID() string { return ids.New("inv") }', "func broken( {" })
shows('"inv" prefixregistry/unregistered')
vim.fn.search('inv"')
take("Register")
shows()

vim.lsp.buf.hover()
await("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)[1]
assert(hover:find("**Invoice**", 1, true), hover)

vim.lsp.buf.definition()
await("the jump", function() return vim.fn.expand("%:t") == ".idlint.yml" end)
assert(vim.fn.getline("."):find("prefix: inv"), vim.fn.getline("."))

edit("shop/new.go")
vim.fn.setline(1, { "package shop", "", 'import "github.com/google/uuid"', "", "var key = uuid.NewString()" })
shows("uuid.NewString noinlineuuid/mint")
vim.fn.search("NewString")
take("Call")
shows()
assert(vim.fn.getline("$") == "var key = ids.NewString()", vim.fn.getline("$"))

edit("db/1.sql")
vim.cmd("%s/text/serial/")
shows("id idcolumn/type")
vim.fn.writefile({ "ALTER TABLE orders ALTER COLUMN id TYPE text;" }, "db/2.sql")
shows()

vim.lsp.get_clients()[1]:stop()
await("the exit", function() return exit ~= nil end)
assert(exit == 0, exit)
