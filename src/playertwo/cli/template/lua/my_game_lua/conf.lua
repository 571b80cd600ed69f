function love.conf(settings)
  settings.window.title, settings.window.width, settings.window.height = "MyGame", 600, 740
  settings.modules.audio = false
end
