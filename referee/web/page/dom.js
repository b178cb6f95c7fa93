// Making and updating elements. A string only ever becomes a text node, never markup.
'use strict';

/** The only handlers that `update` carries over. */
const HANDLERS = ['onclick', 'onfocus', 'onblur', 'oninput', 'onpointerenter', 'onpointerleave'];

/** @type {WeakMap<Node, {key: string, make: () => Child}>} */
const layers = new WeakMap();

/** @type {(child: Child) => Node[]} */
function toNodes(child) {
    if (Array.isArray(child))
        return child.flatMap(toNodes);
    if (child === null || child === undefined || child === false)
        return [];
    return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value === null || value === undefined || value === false)
            continue;
        if (name.startsWith('on'))
            Object.assign(element, {[name]: value});
        else if (name === 'style') // The Content-Security-Policy forbids the attribute.
            element.style.cssText = value;
        else
            element.setAttribute(name, value === true ? '' : value);
    }
    element.append(...toNodes(children));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
    return furnish(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
function svg(tag, attributes, ...children) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
    return furnish(element, attributes, children);
}

/**
 * A part of a picture that is costly to make. `update` makes it, and leaves it alone for as long
 * as `key` stays the same, so all that it shows must follow from that and from its position.
 * @type {(key: GameData, make: () => Child) => SVGElement}
 */
function layer(key, make) {
    const group = svg('g', {class: 'layer'});
    layers.set(group, {key: JSON.stringify(key), make});
    return group;
}

/** @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function copyAttributes(old, fresh) {
    for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name) && name !== 'open') // The person opens a `details`.
            old.removeAttribute(name);
    }
    for (const {name, value} of Array.from(fresh.attributes)) {
        if (old.getAttribute(name) === value)
            continue;
        if (name === 'style')
            old.style.cssText = fresh.style.cssText;
        else
            old.setAttribute(name, value);
    }
    for (const name of HANDLERS)
        Reflect.set(old, name, Reflect.get(fresh, name));
}

/** @type {(parent: Element, news: Node[]) => void} */
function updateChildren(parent, news) {
    const olds = Array.from(parent.childNodes);
    olds.slice(news.length).forEach(old => old.remove());
    news.forEach((fresh, i) => {
        const old = olds[i];
        const [oldKey, freshKey] = [old, fresh].map(node => (layers.get(node) || {}).key);
        if (!old) {
            parent.append(fresh);
        } else if (old.nodeName !== fresh.nodeName || oldKey !== freshKey) {
            old.replaceWith(fresh);
        } else if (old instanceof Element && !oldKey) {
            copyAttributes(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
            updateChildren(old, Array.from(fresh.childNodes));
        } else if (old.nodeValue !== fresh.nodeValue) {
            old.nodeValue = fresh.nodeValue;
        }
    });
}

/**
 * Makes the children of `parent` look like these. Elements stay in place where they can, so that
 * the focus, a half-made click and a piece's glide all survive a redrawing.
 * @type {(parent: Element, ...children: Child[]) => void}
 */
function update(parent, ...children) {
    updateChildren(parent, toNodes(children));
    for (const group of parent.querySelectorAll('.layer:empty')) {
        const {make} = /** @type {{make: () => Child}} */ (layers.get(group));
        group.append(...toNodes(make()));
    }
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Calls `listener` now, and at each change of `source` until `signal` aborts.
 * @type {(source: EventTarget, signal: AbortSignal, listener: () => void) => void}
 */
function watch(source, signal, listener) {
    source.addEventListener('change', listener, {signal});
    listener();
}

class Watchable extends EventTarget {
    changed() {
        this.dispatchEvent(new Event('change'));
    }
}

/** @type {(one: GameData, other: GameData) => boolean} */
function isSame(one, other) {
    return JSON.stringify(one) === JSON.stringify(other);
}

/** @type {(length: number) => number[]} */
function range(length) {
    return Array.from({length}, (_, i) => i);
}

/** @type {(value: number, least: number, most: number) => number} */
function clamp(value, least, most) {
    return Math.max(least, Math.min(most, value));
}
