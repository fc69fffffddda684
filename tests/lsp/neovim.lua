-- Edits a script in a real client, with Neovim's own commands where it has them.

local folder = vim.fn.tempname() .. " it's here"
vim.fn.mkdir(folder, "p")
vim.fn.writefile({ "# Soft sand.", "let dunes = clamp(simplex(), 0, 1)" }, folder .. "/parts.noise")
vim.fn.writefile({ 'import "parts.noise"', "output o = parts.dunes + simplx()" }, folder .. "/world.noise")

local function eventually(what, holds)
  assert(vim.wait(30000, holds, 10), "it never came to pass that " .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

--- The text of the floating window that `open` leads to.
local function popup(open)
  local found
  open()
  eventually("a window opens", function()
    found = vim.b.lsp_floating_preview
    return found ~= nil and vim.api.nvim_win_is_valid(found)
  end)
  local text = text_of(vim.api.nvim_win_get_buf(found))
  vim.api.nvim_win_close(found, true)
  return text
end

local function run()
  vim.o.hidden = true
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/world.noise"))
  local world = vim.api.nvim_get_current_buf()
  local status
  local id = vim.lsp.start_client({
    name = "noisec",
    cmd = { os.getenv("NOISEC"), "lsp" },
    root_dir = folder,
    on_exit = function(code) status = code end,
  })
  vim.lsp.buf_attach_client(world, id)
  local client = vim.lsp.get_client_by_id(id)
  local function ask(method)
    return client.request_sync("textDocument/" .. method, vim.lsp.util.make_position_params(), 30000, world).result
  end
  local function set_line(text, column)
    vim.api.nvim_buf_set_lines(world, 1, -1, true, { text })
    vim.api.nvim_win_set_cursor(0, { 2, column })
  end

  eventually("the slip is marked", function() return #vim.diagnostic.get(world) == 1 end)
  local slip = vim.diagnostic.get(world)[1]
  assert(slip.lnum == 1 and slip.col == 25 and slip.message:find("did you mean 'simplex'"), vim.inspect(slip))

  set_line("output o = parts. ", 17)
  assert(ask("completion")[1].label == "dunes")
  set_line("output o = fbm(x,  ", 18)
  assert(popup(vim.lsp.buf.signature_help):find("fbm%(f, octaves = 3"))

  set_line("output o=parts.dunes+1", 16)
  eventually("the mark goes", function() return #vim.diagnostic.get(world) == 0 end)
  local help = popup(vim.lsp.buf.hover)
  assert(help:find("from 0 to 1") and help:find("Soft sand"), help)
  assert(ask("documentSymbol")[2].name == "o")
  assert(#ask("semanticTokens/full").data == 5 * 7)

  vim.lsp.util.apply_text_edits(ask("formatting"), world, "utf-16")
  assert(text_of(world) == 'import "parts.noise"\noutput o = parts.dunes + 1', text_of(world))

  vim.api.nvim_win_set_cursor(0, { 2, 18 })
  vim.lsp.buf.references()
  eventually("both uses are listed", function() return #vim.fn.getqflist() == 2 end)
  vim.cmd("cclose")

  vim.lsp.buf.definition()
  eventually("the import is opened", function() return vim.fn.expand("%:t") == "parts.noise" end)
  assert(vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 4 }))
  local parts = vim.api.nvim_get_current_buf()
  vim.lsp.buf_attach_client(parts, id)

  vim.lsp.buf.rename("sand")
  eventually("both files are renamed", function()
    return text_of(world):find("parts.sand") ~= nil and text_of(parts):find("let sand") ~= nil
  end)

  client.stop()
  eventually("the server ends", function() return status ~= nil end)
  assert(status == 0)
end

local has_passed, failure = xpcall(run, debug.traceback)
vim.fn.delete(folder, "rf")
if not has_passed then
  io.stderr:write(failure .. "\n")
end
vim.cmd(has_passed and "qall!" or "cquit")
