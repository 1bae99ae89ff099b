function prize()
  return 100
end
