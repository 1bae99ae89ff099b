pub struct Photoshop;
impl crate::Importer for Photoshop { fn title(&self)->&'static str{""} fn accepts(&self)->&'static str{""} fn extensions(&self)->&'static[&'static str]{&[]} fn import(&self,i:crate::Input<'_>)->Result<crate::Imported,quoin_formats::FileError>{Err(i.error(""))} }
