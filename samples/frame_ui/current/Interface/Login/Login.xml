<?xml version="1.0" encoding="utf-8"?>
<UiLayout>
  <Script file="Login.lua" />

  <Frame name="LoginScreen" parent="TopFrame" renderer="DefaultRenderer" setAllPoints="true">
    <Property name="Font" value="BodyFont" />
    <Visual>
      <ImagerySection name="Sky"><ImageComponent texture="Interface\Textures\Sky.htex" /></ImagerySection>
      <StateImagery name="Enabled"><Layer><Section section="Sky" /></Layer></StateImagery>
    </Visual>

    <Frame name="Panel" inherits="Plate">
      <Property name="Color" value="FF263244" />
      <Area>
        <Size><AbsDimension x="1240" y="1080" /></Size>
        <Anchor point="H_CENTER" />
        <Anchor point="V_CENTER" offset="140" />
      </Area>
      <Frame name="Account" inherits="Field">
        <Area><Anchor point="H_CENTER" /><Anchor point="TOP" offset="170" /></Area>
        <Scripts>
          <OnLoad>return function(this) this:GetChild(0):SetText(ACCOUNT) this:CaptureInput() end</OnLoad>
          <OnTabPressed>return function() Password:CaptureInput() end</OnTabPressed>
          <OnEnterPressed>return Login_Submit</OnEnterPressed>
        </Scripts>
      </Frame>
      <Frame name="Password" inherits="Field">
        <Property name="Masked" value="true" />
        <Area><Anchor point="H_CENTER" /><Anchor point="TOP" relativePoint="BOTTOM" relativeTo="Account" offset="130" /></Area>
        <Scripts>
          <OnLoad>return function() Password_Caption:SetText(PASSWORD) end</OnLoad>
          <OnTabPressed>return function() Account:CaptureInput() end</OnTabPressed>
          <OnEnterPressed>return Login_Submit</OnEnterPressed>
        </Scripts>
      </Frame>
      <Frame name="Remember" inherits="Option">
        <Property name="Text" value="REMEMBER" />
        <Property name="Checked" value="true" />
        <Area><Anchor point="H_CENTER" /><Anchor point="TOP" relativePoint="BOTTOM" relativeTo="Password" offset="60" /></Area>
      </Frame>
      <Frame name="LoginButton" inherits="WideButton">
        <Property name="Text" value="LOG_IN" />
        <Area><Anchor point="H_CENTER" /><Anchor point="BOTTOM" offset="-120" /></Area>
        <Scripts>
          <OnLoad>return Login_OnLoad</OnLoad>
          <OnClick>return Login_Submit</OnClick>
        </Scripts>
      </Frame>
    </Frame>

    <Frame name="Title" inherits="Label">
      <Property name="Text" value="TITLE" />
      <Property name="Font" value="TitleFont" />
      <Property name="Align" value="CENTER" />
      <Area>
        <Size><AbsDimension y="240" /></Size>
        <Anchor point="LEFT" />
        <Anchor point="RIGHT" />
        <Anchor point="BOTTOM" relativePoint="TOP" relativeTo="Panel" offset="-90" />
      </Area>
    </Frame>

    <Frame name="Status" inherits="Label">
      <Property name="Visible" value="false" />
      <Property name="Align" value="CENTER" />
      <Area><Anchor point="LEFT" /><Anchor point="RIGHT" /><Anchor point="TOP" relativePoint="BOTTOM" relativeTo="Panel" offset="50" /></Area>
      <Animations>
        <Animation name="Appear" duration="0.3">
          <Track property="Opacity"><Keyframe time="0" value="0" /><Keyframe time="0.3" value="1" /></Track>
        </Animation>
      </Animations>
    </Frame>
  </Frame>
</UiLayout>
