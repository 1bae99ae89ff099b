//! Making components, exposing their properties, and detaching their instances.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{Element, Expander, Instance, Layout, Target, make};

use super::{Draft, Edit, change_where, screens::is_taken, tree, unused_name};
use crate::editor::trees;

/// Moves an element into a component of its own, and leaves an instance where it was.
pub fn make(id: String) -> Edit {
    Edit::new("Make component", move |draft| {
        let wanted: String = draft
            .element(&id)?
            .name()
            .chars()
            .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
            .collect();
        let name = unused_name(&wanted, |name| is_taken(draft, &trees::of_component(name)));
        super::screens::check_file_name(&name)?;
        let element = draft.element(&id)?;
        let mut root = std::mem::replace(
            element,
            make!(Element { instance: Some(Box::new(Instance::of(&name))), ..Element::new(&id) }),
        );
        // Where it lies is the instance's own affair.
        let (x, y) = (std::mem::take(&mut root.layout.x), std::mem::take(&mut root.layout.y));
        element.layout = make!(Layout {
            x,
            y,
            anchors: root.layout.anchors.take(),
            span: root.layout.span.take(),
            ..Layout::default()
        });
        (element.name, element.slot) = (root.name.take(), std::mem::take(&mut root.slot));
        let is_placing = |path: &str| {
            ["layout.x", "layout.y", "layout.anchors"]
                .iter()
                .any(|own| quoin_formats::paths_overlap(own, path))
        };
        element.bind.extend(root.bind.extract_if(.., |path, _| is_placing(path)));
        // What referred to an element inside it now goes through the instance.
        let inner: HashSet<_> = root.descendants().skip(1).map(|inner| inner.id.clone()).collect();
        retarget(draft, &|to| {
            inner.contains(to.split('/').next().unwrap_or(to)).then(|| format!("{id}/{to}"))
        });
        draft.state.project.components.insert(name, Arc::new(root));
        Ok(())
    })
}

/// Changes the ids that elements of the open tree refer to.
fn retarget(draft: &mut Draft<'_>, new_id: &dyn Fn(&str) -> Option<String>) {
    let follow = |element: &mut Element| {
        let mut has_changed = false;
        element.retarget(&mut |to| has_changed |= new_id(to).map(|new| *to = new).is_some());
        has_changed
    };
    let tree = draft.state.screen.clone().unwrap_or_default();
    if let Some(root) = trees::folder_mut(&mut draft.state.project, &tree).get_mut(trees::title(&tree)) {
        change_where(root, &|element| follow(&mut element.clone()), &mut |element| _ = follow(element));
    }
}

/// Makes instances of one component into instances of another.
pub fn swap(ids: &[String], component: String) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change instance", move |draft| {
        let probe =
            make!(Element { instance: Some(Box::new(Instance::of(&component))), ..Element::default() });
        tree::check_no_circle(draft, &[Arc::new(probe)])?;
        for id in &ids {
            if let Some(instance) = &mut draft.element(id)?.instance {
                instance.of.clone_from(&component);
            }
        }
        Ok(())
    })
}

/// Replaces instances by the plain elements that they come to.
pub fn detach(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Detach instance", move |draft| {
        let (outline, mut given) = (draft.before.outline(), tree::NewIds::default());
        let owners = ids.iter().filter_map(|id| outline.owner(id)).filter(|own| own.instance.is_some());
        let owners: BTreeSet<_> = owners.map(|own| &own.id).collect();
        draft.state.selection = owners.iter().copied().cloned().collect();
        for id in owners {
            let own = Arc::new(draft.element(id)?.clone());
            // Its own children may be instances, which stay so.
            let hollow = |child: &Arc<Element>| {
                Arc::new(make!(Element { slot: child.slot.clone(), ..Element::new(&child.id) }))
            };
            let shell = Arc::new(make!(Element {
                children: own.children.iter().map(hollow).collect(),
                ..(*own).clone()
            }));
            let mut plain = Expander::default().expand(&draft.state.project, &shell).root;
            if plain.instance.is_some() {
                return Err(format!("The component of {:?} is missing or broken", own.name()));
            }
            let mut new_ids = HashMap::new();
            for inner in plain.descendants().filter(|inner| inner.id.starts_with(&format!("{id}/"))) {
                let new = given.claim(draft, inner.id.rsplit('/').next().unwrap_or(id));
                new_ids.insert(inner.id.clone(), new);
            }
            plain = Arc::new(plain.renamed(&|old| new_ids.get(old).map_or(old, String::as_str).to_owned()));
            change_where(&mut plain, &|_| true, &mut |element| element.exposes = Default::default());
            for child in &own.children {
                let mut restore = |place: &mut Element| {
                    *place = make!(Element { slot: Default::default(), ..(**child).clone() })
                };
                change_where(&mut plain, &|place| place.id == child.id, &mut restore);
            }
            tree::check_depth(outline.lineage(id).count(), &plain.children)?;
            *draft.element(id)? =
                make!(Element { exposes: own.exposes.clone(), ..Arc::unwrap_or_clone(plain) });
            retarget(draft, &|to| new_ids.get(to).cloned());
        }
        Ok(())
    })
}

/// Changes what the open component offers to its instances.
fn change_exposed(change: impl FnOnce(&mut quoin_formats::Exposes) + Send + 'static) -> Edit {
    Edit::new("Change what is exposed", |draft| {
        let root = draft.before.outline().root().ok_or("No component is open")?;
        draft.element(&root.id).map(|root| change(&mut root.exposes))
    })
}

/// Lets instances set a property, under a name that suits it.
pub fn expose(element: &Element, path: &str) -> Edit {
    let target =
        make!(Target { element: element.id.clone(), property: path.to_owned(), ..Target::default() });
    let wanted = match path {
        "text" if ["text", "button"].iter().any(|plain| element.name().starts_with(plain)) => {
            "label".to_owned()
        }
        "image" if element.name().starts_with("image") => "icon".to_owned(),
        "text" | "image" => element.name().to_owned(),
        other => other.trim_start_matches("layout.").replace('.', "_"),
    };
    change_exposed(move |exposes| {
        let name = unused_name(&wanted.replace('.', "_"), |name| exposes.properties.contains_key(name));
        exposes.properties.insert(name, vec![target]);
    })
}

pub fn set_slot(id: String, takes_children: bool) -> Edit {
    change_exposed(move |exposes| {
        exposes.slots.retain(|slot| *slot != id);
        exposes.slots.extend(takes_children.then_some(id));
    })
}

/// Instances follow the new name. With none, what they set is kept as overrides.
pub fn rename_exposed(old: String, new: Option<String>) -> Edit {
    Edit::new("Change what is exposed", move |draft| {
        let (root, tree) =
            draft.before.outline().root().zip(draft.before.screen()).ok_or("No component is open")?;
        let exposed = &mut draft.element(&root.id)?.exposes.properties;
        if let Some(name) =
            new.as_ref().filter(|name| name.is_empty() || name.contains('.') || exposed.contains_key(*name))
        {
            return Err(format!("The name {name:?} is taken, or has a dot"));
        }
        let targets = exposed.remove(&old).unwrap_or_default();
        exposed.extend(new.clone().map(|name| (name, targets.clone())));
        let is_user = |element: &Element| {
            element.instance.as_ref().is_some_and(|instance| instance.of == trees::title(tree))
        };
        let mut follow = |Element { instance, bind, .. }: &mut Element| {
            let instance = instance.get_or_insert_default();
            let (value, source) =
                (instance.properties.remove(&old), bind.if_set().and_then(|bind| bind.remove(&old)));
            if let Some(name) = &new {
                instance.properties.extend(value.map(|value| (name.clone(), value)));
                return bind.extend(source.map(|source| (name.clone(), source)));
            }
            for Target { element, property, .. } in
                targets.iter().filter(|_| value.is_some() || source.is_some())
            {
                let changes = instance.overrides.entry(element.clone()).or_default();
                changes.extend(value.clone().map(|value| (property.clone(), value)));
                changes.extend(source.clone().map(|source| (format!("bind.{property}"), source.into())));
            }
        };
        let project = &mut draft.state.project;
        project
            .screens
            .values_mut()
            .chain(project.components.values_mut())
            .for_each(|root| change_where(root, &is_user, &mut follow));
        Ok(())
    })
}
