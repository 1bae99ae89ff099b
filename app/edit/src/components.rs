//! Making components, exposing their properties, and detaching their instances.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{
    Element, Exposes, Instance, Layout, Target,
    internal::{
        Expander, PropertyPath, SWAP, TreeName, if_set, inner_component, no_such, paths_overlap, retarget,
        with_ids_renamed,
    },
    make,
};

use crate::{
    Document, EditError,
    draft::{Draft, change_everywhere, change_where},
    names::{check_file_name, check_free, unused_name},
    screens, tree,
};

/// What an instance can set, by name, with what its component inherits.
pub fn exposed_by<'a>(
    document: &'a Document,
    id: &str,
) -> impl Iterator<Item = (&'a String, &'a Vec<Target>)> + use<'a> {
    let row = document.outline().row(id).filter(|row| !row.is_inner);
    row.and_then(|row| row.inherited.as_deref())
        .into_iter()
        .flat_map(|component| &component.exposes.properties)
}

fn instance_of(component: &str, id: &str) -> Element {
    make!(Element { instance: Some(Box::new(Instance::of(component))), ..Element::new(id) })
}

pub(crate) fn make(draft: &mut Draft<'_>, ids: &[String]) -> Result<(), EditError> {
    draft.before.outline().removable(ids).iter().try_for_each(|id| make_one(draft, id))
}

fn make_one(draft: &mut Draft<'_>, id: &str) -> Result<(), EditError> {
    let wanted = draft.element(id)?.name().replace(|letter: char| !letter.is_alphanumeric(), "_");
    let name = unused_name(&wanted, |name| screens::is_taken(draft, &TreeName::Component(name.to_owned())));
    check_file_name(&name)?;
    let instance = draft.element(id)?;
    let mut root = std::mem::replace(instance, instance_of(&name, id));
    // Where it lies is the instance's own affair.
    instance.layout = make!(Layout {
        x: std::mem::take(&mut root.layout.x),
        y: std::mem::take(&mut root.layout.y),
        anchors: root.layout.anchors.take(),
        span: root.layout.span.take(),
        ..Layout::default()
    });
    instance.name = root.name.take();
    instance.slot = std::mem::take(&mut root.slot);
    let is_placing =
        |path: &str| ["layout.x", "layout.y", "layout.anchors"].iter().any(|own| paths_overlap(own, path));
    instance.bind.extend(root.bind.extract_if(.., |path, _| is_placing(path)));
    // What referred to an element inside it now goes through the instance.
    let inner: HashSet<_> = root.descendants().skip(1).map(|inner| inner.id.clone()).collect();
    redirect(draft, &|to| inner.contains(to.split('/').next().unwrap_or(to)).then(|| format!("{id}/{to}")));
    draft.project().components.insert(name, Arc::new(root));
    Ok(())
}

/// Changes the ids that elements of the edit's tree refer to.
fn redirect(draft: &mut Draft<'_>, new_id: &dyn Fn(&str) -> Option<String>) {
    let follow = |element: &mut Element| {
        let mut has_changed = false;
        retarget(element, &mut |to| {
            if let Some(new) = new_id(to) {
                *to = new;
                has_changed = true;
            }
        });
        has_changed
    };
    if let Some(root) = draft.root() {
        change_where(root, &|element| follow(&mut element.clone()), &mut |element| _ = follow(element));
    }
}

pub(crate) fn change_instances(
    draft: &mut Draft<'_>,
    ids: &[String],
    change: impl Fn(&mut Instance),
) -> Result<(), EditError> {
    for id in ids {
        if let Some(instance) = &mut draft.element(id)?.instance {
            change(instance);
        }
    }
    Ok(())
}

/// While the timeline records, or a state is on show, the value goes there, as that of any property does.
pub(crate) fn set_exposed(
    draft: &mut Draft<'_>,
    ids: &[String],
    name: &str,
    value: &serde_json::Value,
) -> Result<(), EditError> {
    for id in ids {
        let targets =
            exposed_by(draft.before, id).filter(|(own, _)| *own == name).flat_map(|(_, targets)| targets);
        let targets: Vec<_> = targets.collect();
        let goes_elsewhere = |target: &&Target| {
            draft.takes_key(&target.element, &target.property)
                || draft.conditions_for(&target.element, &target.property).is_some()
        };
        if targets.iter().any(goes_elsewhere) {
            for Target { element, property, .. } in targets {
                crate::properties::set(
                    draft,
                    std::slice::from_ref(element),
                    &[(property.clone(), value.clone())],
                )?;
            }
        } else if let Some(instance) = &mut draft.element(id)?.instance {
            instance.properties.insert(name.to_owned(), value.clone());
        }
    }
    Ok(())
}

pub(crate) fn swap(draft: &mut Draft<'_>, ids: &[String], component: &str) -> Result<(), EditError> {
    let components = &draft.state.project.components;
    if !components.contains_key(component) {
        return Err(no_such("component", component, components.keys().map(String::as_str)).into());
    }
    tree::check_no_circle(draft, &[Arc::new(instance_of(component, ""))])?;
    let offered = Expander::default()
        .component(&draft.state.project, component)
        .map(|whole| whole.root.exposes.clone());
    let is_offered = |name: &str| offered.as_ref().is_some_and(|offered| offered.variants.contains_key(name));
    let (inner, own): (Vec<_>, Vec<_>) =
        ids.iter().cloned().partition(|id| draft.before.outline().is_inner(id));
    for id in &own {
        if_set(&mut draft.element(id)?.variant)
            .into_iter()
            .for_each(|chosen| chosen.retain(|name, _| is_offered(name)));
    }
    for id in inner.iter().filter(|id| swappable(draft.before, id).is_some()) {
        let Some((owner, path)) = id.split_once('/') else { continue };
        change_instances(draft, &[owner.to_owned()], |instance| {
            let inside = format!("{path}/");
            instance.overrides.retain(|id, _| !id.starts_with(&inside));
            let changes = instance.overrides.entry(path.to_owned()).or_default();
            changes.retain(|property, _| !property.starts_with("variant"));
            changes.insert(SWAP.into(), component.into());
        })?;
    }
    change_instances(draft, &own, |instance| component.clone_into(&mut instance.of))
}

/// The component that an element inside an instance shows, if that element is an instance too.
pub fn swappable(document: &Document, id: &str) -> Option<String> {
    let (owner, path) = id.split_once('/')?;
    inner_component(document.project(), document.outline().element(owner)?.instance.as_ref()?, path)
}

pub(crate) fn detach(draft: &mut Draft<'_>, ids: &[String]) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let owners = ids.iter().filter_map(|id| outline.owner(id)).filter(|owner| owner.instance.is_some());
    let owners: BTreeSet<_> = owners.map(|owner| &owner.id).collect();
    draft.state.selection = owners.iter().copied().cloned().collect();
    let mut given = tree::NewIds::default();
    owners.into_iter().try_for_each(|id| detach_one(draft, id, &mut given))
}

fn detach_one(draft: &mut Draft<'_>, id: &str, given: &mut tree::NewIds) -> Result<(), EditError> {
    let own = draft.element(id)?.clone();
    // Its own children may be instances, which stay so. Empty elements keep their places meanwhile.
    let placeholder = |child: &Arc<Element>| {
        Arc::new(make!(Element { slot: child.slot.clone(), ..Element::new(&child.id) }))
    };
    let shell =
        Arc::new(make!(Element { children: own.children.iter().map(placeholder).collect(), ..own.clone() }));
    let expanded = Expander::default().expand(&draft.state.project, &shell).root;
    if expanded.instance.is_some() {
        return Err(EditError::BrokenComponent(own.name().to_owned()));
    }
    let mut new_ids = HashMap::new();
    for inner in expanded.descendants().filter(|inner| inner.id.starts_with(&format!("{id}/"))) {
        new_ids.insert(inner.id.clone(), given.claim(draft, inner.id.rsplit('/').next().unwrap_or(id)));
    }
    let mut plain =
        Arc::new(with_ids_renamed(&expanded, &|old| new_ids.get(old).map_or(old, String::as_str).to_owned()));
    // Its variants stay with it, so that it keeps the look that it had.
    change_where(&mut plain, &|_| true, &mut |element| {
        let variants = std::mem::take(&mut element.exposes.variants);
        element.exposes = Default::default();
        if !variants.is_empty() {
            element.exposes.variants = variants;
        }
    });
    let mut exposes = own.exposes;
    if !plain.exposes.variants.is_empty() {
        exposes.variants.extend(plain.exposes.variants.clone());
    }
    for child in &own.children {
        change_where(&mut plain, &|place| place.id == child.id, &mut |place| {
            *place = make!(Element { slot: Default::default(), ..Element::clone(child) });
        });
    }
    tree::check_depth(draft.before.outline().lineage(id).count(), &plain.children)?;
    *draft.element(id)? = make!(Element { exposes, ..Arc::unwrap_or_clone(plain) });
    redirect(draft, &|to| new_ids.get(to).cloned());
    Ok(())
}

/// What the edit's component offers to its instances.
pub(crate) fn exposes<'a>(draft: &'a mut Draft<'_>) -> Result<&'a mut Exposes, EditError> {
    let (_, root) = draft.component().zip(draft.before.outline().root()).ok_or(EditError::NotAComponent)?;
    Ok(&mut draft.element(&root.id)?.exposes)
}

pub(crate) fn expose(draft: &mut Draft<'_>, id: &str, path: &str) -> Result<(), EditError> {
    PropertyPath::parse(path).map_err(EditError::at(path))?;
    let own_name = draft.before.outline().known(id)?.name();
    // A name that the editor gave says nothing.
    let wanted = match path {
        "text" if own_name.starts_with("text") || own_name.starts_with("button") => "label",
        "image" if own_name.starts_with("image") => "icon",
        "text" | "image" => own_name,
        other => other.trim_start_matches("layout."),
    };
    let properties = &mut exposes(draft)?.properties;
    let name = unused_name(&wanted.replace('.', "_"), |name| properties.contains_key(name));
    properties.insert(
        name,
        vec![make!(Target { element: id.to_owned(), property: path.to_owned(), ..Target::default() })],
    );
    Ok(())
}

pub(crate) fn set_slot(draft: &mut Draft<'_>, id: String, takes_children: bool) -> Result<(), EditError> {
    draft.before.outline().known(&id)?;
    let slots = &mut exposes(draft)?.slots;
    slots.retain(|slot| *slot != id);
    if takes_children {
        slots.push(id);
    }
    Ok(())
}

pub(crate) fn rename_exposed(draft: &mut Draft<'_>, old: &str, new: Option<&str>) -> Result<(), EditError> {
    let component = draft.component();
    let exposed = &mut exposes(draft)?.properties;
    let Some(targets) = exposed.remove(old) else {
        return Err(no_such("exposed property", old, exposed.keys().map(String::as_str)).into());
    };
    if let Some(new) = new {
        if new.contains('.') {
            return Err(EditError::BadName {
                name: new.to_owned(),
                what: "a property",
                rule: "it has a dot".into(),
            });
        }
        check_free(new, exposed.contains_key(new))?;
        exposed.insert(new.to_owned(), targets.clone());
    }
    let is_instance = |element: &Element| {
        element.instance.as_ref().is_some_and(|instance| Some(&*instance.of) == component)
    };
    change_everywhere(draft.project(), &is_instance, &mut |element| {
        follow_exposed(element, old, new, &targets)
    });
    Ok(())
}

/// Moves an instance's value and binding for an exposed property to its new name, or else into overrides.
fn follow_exposed(element: &mut Element, old: &str, new: Option<&str>, targets: &[Target]) {
    let Some(instance) = &mut element.instance else { return };
    if let Some(value) = instance.properties.remove(old) {
        match new {
            Some(new) => _ = instance.properties.insert(new.to_owned(), value),
            None => override_each(instance, targets, "", &value),
        }
    }
    if let Some(source) = if_set(&mut element.bind).and_then(|bind| bind.remove(old)) {
        match new {
            Some(new) => _ = element.bind.insert(new.to_owned(), source),
            None => override_each(instance, targets, "bind.", &source.into()),
        }
    }
}

fn override_each(instance: &mut Instance, targets: &[Target], prefix: &str, value: &serde_json::Value) {
    for target in targets {
        let changes = instance.overrides.entry(target.element.clone()).or_default();
        changes.insert(format!("{prefix}{}", target.property), value.clone());
    }
}
