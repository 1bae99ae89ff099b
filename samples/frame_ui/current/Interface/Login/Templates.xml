<?xml version="1.0" encoding="utf-8"?>
<UiLayout>
  <Font name="TitleFont" file="Fonts\Inter-SemiBold.otf" size="120" outline="6" shadowX="0" shadowY="10" />
  <Font name="BodyFont" file="Fonts\Inter-Regular.otf" size="42" />
  <Font name="ButtonFont" file="Fonts\Inter-SemiBold.otf" size="48" outline="2" />

  <Frame name="Label" renderer="DefaultRenderer">
    <Property name="Align" value="LEFT" />
    <Property name="Clickable" value="false" />
    <Area><Size><AbsDimension x="1000" y="80" /></Size></Area>
    <Visual>
      <ImagerySection name="Text"><TextComponent horzAlign="$Align" vertAlign="CENTER" /></ImagerySection>
      <StateImagery name="Enabled"><Layer><Section section="Text" /></Layer></StateImagery>
    </Visual>
  </Frame>

  <Frame name="Plate" renderer="DefaultRenderer">
    <Visual>
      <ImagerySection name="Plate"><BorderComponent texture="Interface\Textures\Plate.htex" borderSize="28" /></ImagerySection>
      <StateImagery name="Enabled"><Layer><Section section="Plate" /></Layer></StateImagery>
    </Visual>
  </Frame>

  <Frame name="WideButton" type="Button" renderer="ButtonRenderer">
    <Property name="Font" value="ButtonFont" />
    <Area><Size><AbsDimension x="1000" y="150" /></Size></Area>
    <Visual>
      <ImagerySection name="Plate"><BorderComponent texture="Interface\Textures\Plate.htex" borderSize="28" tint="FFB8551E" /></ImagerySection>
      <ImagerySection name="Bright"><BorderComponent texture="Interface\Textures\Plate.htex" borderSize="28" tint="FFD96C2B" /></ImagerySection>
      <ImagerySection name="Dull"><BorderComponent texture="Interface\Textures\Plate.htex" borderSize="28" tint="FF5A4A44" /></ImagerySection>
      <ImagerySection name="Caption"><TextComponent horzAlign="CENTER" vertAlign="CENTER" /></ImagerySection>
      <StateImagery name="Normal"><Layer><Section section="Plate" /><Section section="Caption" /></Layer></StateImagery>
      <StateImagery name="Hovered"><Layer><Section section="Bright" /><Section section="Caption" /></Layer></StateImagery>
      <StateImagery name="Disabled"><Layer><Section section="Dull" /><Section section="Caption" /></Layer></StateImagery>
    </Visual>
  </Frame>

  <Frame name="Field" type="TextField" renderer="TextFieldRenderer">
    <Area><Size><AbsDimension x="1000" y="130" /></Size></Area>
    <Visual>
      <ImagerySection name="Well">
        <BorderComponent texture="Interface\Textures\Plate.htex" borderSize="28" tint="FF10161F" />
        <TextComponent vertAlign="CENTER"><Area><Inset left="26" right="26" /></Area></TextComponent>
      </ImagerySection>
      <StateImagery name="Enabled"><Layer><Section section="Well" /></Layer></StateImagery>
    </Visual>
    <Frame name="Caption" inherits="Label">
      <Area><Anchor point="LEFT" /><Anchor point="BOTTOM" relativePoint="TOP" offset="-8" /></Area>
    </Frame>
  </Frame>

  <Frame name="Option" type="Button" renderer="CheckboxRenderer">
    <Property name="Checkable" value="true" />
    <Area><Size><AbsDimension x="1000" y="72" /></Size></Area>
    <Visual>
      <ImagerySection name="Box">
        <ImageComponent texture="Interface\Textures\Plate.htex" tint="FF10161F">
          <Area><Size><AbsDimension x="72" y="72" /></Size></Area>
        </ImageComponent>
        <TextComponent vertAlign="CENTER"><Area><Inset left="100" /></Area></TextComponent>
      </ImagerySection>
      <ImagerySection name="Mark">
        <ImageComponent texture="Interface\Textures\Plate.htex" tint="FFFFB066">
          <Area><Inset all="16" /><Size><AbsDimension x="40" y="40" /></Size></Area>
        </ImageComponent>
      </ImagerySection>
      <StateImagery name="Normal"><Layer><Section section="Box" /></Layer></StateImagery>
      <StateImagery name="Hovered"><Layer><Section section="Box" /></Layer></StateImagery>
      <StateImagery name="Pushed"><Layer><Section section="Box" /></Layer></StateImagery>
      <StateImagery name="NormalChecked"><Layer><Section section="Box" /><Section section="Mark" /></Layer></StateImagery>
      <StateImagery name="HoveredChecked"><Layer><Section section="Box" /><Section section="Mark" /></Layer></StateImagery>
      <StateImagery name="PushedChecked"><Layer><Section section="Box" /><Section section="Mark" /></Layer></StateImagery>
    </Visual>
  </Frame>
</UiLayout>
