<?xml version="1.0" encoding="utf-8"?>
<UiStyle>
  <Style name="Backdrop">
    <ImagerySection name="Sky"><ImageComponent texture="Textures/Sky.htex" /></ImagerySection>
    <StateImagery name="Enabled"><Layer><Section section="Sky" /></Layer></StateImagery>
  </Style>
  <Style name="Heading">
    <ImagerySection name="Text">
      <TextComponent font="Fonts/Inter-SemiBold.otf" size="36" outline="2" color="FFFFB066" horzAlign="CENTER" vertAlign="CENTER" />
    </ImagerySection>
    <StateImagery name="Enabled"><Layer><Section section="Text" /></Layer></StateImagery>
  </Style>
  <Style name="MenuButton">
    <ImagerySection name="Plate"><BorderComponent texture="Textures/Plate.htex" borderSize="28" tint="FFB8551E" /></ImagerySection>
    <ImagerySection name="Bright"><BorderComponent texture="Textures/Plate.htex" borderSize="28" tint="FFD96C2B" /></ImagerySection>
    <ImagerySection name="Caption">
      <TextComponent font="Fonts/Inter-SemiBold.otf" size="18" horzAlign="CENTER" vertAlign="CENTER" />
    </ImagerySection>
    <StateImagery name="Normal"><Layer><Section section="Plate" /><Section section="Caption" /></Layer></StateImagery>
    <StateImagery name="Hovered"><Layer><Section section="Bright" /><Section section="Caption" /></Layer></StateImagery>
  </Style>
</UiStyle>
