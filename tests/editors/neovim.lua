-- Opens a skill, sees a diagnostic on the right characters, applies its quick fix, and sees it go.
-- The file has CRLF line ends, and characters of several bytes stand before the fault.
local path = '.claude/skills/oak/SKILL.md'
local saved = { '---\r', 'name: oak\r', 'description: Use when felling oak trees.\r', '---\r', 'Steps.\r' }
vim.fn.writefile(saved, path)
vim.fn.writefile({ 'Notes.' }, '.claude/skills/oak/notes.md')

local function await(what, condition)
  assert(vim.wait(20000, condition), 'waited in vain for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function mend(number, typed, underlined, mended)
  vim.api.nvim_buf_set_lines(0, number - 1, number, true, { typed })
  await('a diagnostic', function() return #vim.diagnostic.get(0, { lnum = number - 1 }) > 0 end)
  local found = vim.diagnostic.get(0, { lnum = number - 1 })[1]
  local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  assert(text == underlined, 'underlined: ' .. text)

  vim.api.nvim_win_set_cursor(0, { number, found.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.kind == 'quickfix' and action.edit end })
  await('the fix', function() return line(number) == mended end)
  await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
  io.write(('%s on "%s": fixed, and gone\n'):format(found.code, text))
end

vim.cmd('filetype on')
vim.cmd.edit(path)
assert(vim.bo.fileformat == 'dos')
await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
mend(2, 'name: elm', 'elm', 'name: oak')
mend(5, 'Née 😀: see [it](Notes.md) first.', 'Notes.md', 'Née 😀: see [it](notes.md) first.')
assert(vim.deep_equal(vim.fn.readfile(path, 'b'), vim.list_extend(saved, { '' })), 'the file on disk has changed')
